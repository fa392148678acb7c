import type { Decimal } from "../engine/decimal";
import { BadInput } from "../engine/problems";
import { describeNumberFault, readNumber } from "../tables/numbers";

export function numberFlag(flag: string, text: string): Decimal {
  const value = readNumber(text);
  if (typeof value === "string") throw new BadInput(`${flag} ${describeNumberFault(value, text)}.`);
  return value;
}
