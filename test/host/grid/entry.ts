/** What Excel in US English makes of text that is typed, pasted or written by an add-in. */
import type { Value } from "../setup";
import { numfmt } from "./univer";

export type Entry = { formula: string } | { value: Value; format?: string; isText?: boolean };

export const DAYS_1900_TO_1904 = 1462;

/** Univer's parser takes these for numbers or dates, and Excel leaves them alone. */
const LEFT_AS_TEXT = /^[\d.]+ [\d. ]+$|^\d+\.\d+\.|^[-+$]*\d[\d.]*,(?!\d{3}(\D|$))/;

/** Digits after the fifteenth become zeros; they are not rounded. */
function keep15Digits(text: string) {
  let kept = 0;
  return text.replace(/^[^e:/]+/i, (mantissa) =>
    mantissa.replace(/\d/g, (digit) => ((kept > 0 || digit !== "0") && ++kept > 15 ? "0" : digit)),
  );
}

export function interpret(input: Value, cellFormat: string, dates1904 = false): Entry {
  if (typeof input !== "string") return { value: input };
  if (input.startsWith("'")) return { value: input.slice(1), isText: true };
  if (input === "") return { value: "" };
  if (cellFormat === "@") return { value: input, isText: true };
  if (/^=./s.test(input)) return { formula: input };

  const mayConvert = input.length < 64 && /\d|^(true|false)$/i.test(input) && !LEFT_AS_TEXT.test(input);
  const parsed = mayConvert ? numfmt.parseValue(keep15Digits(input)) : null;
  if (!parsed) return /^[+-]+[^+-]/.test(input) ? { formula: `=${input}` } : { value: input };
  const { v: value, z: format } = parsed as { v: number; z?: string };
  const shift = dates1904 && format && /[dy]/.test(format) ? DAYS_1900_TO_1904 : 0;
  return { value: shift ? value - shift : value, format: cellFormat === "General" ? format : undefined };
}
