import Papa from "papaparse";
import { labelOf, type Row } from "./cells";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_ROWS = 60;

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

/**
 * The separator under which most rows have the same number of fields. papaparse's own guess averages over
 * the rows, so a title above the header or decimal commas mislead it.
 */
export function dialectOf(head: string): Dialect {
  const newline = head.includes("\n") || !head.includes("\r") ? "\n" : "\r";
  const scores = SEPARATORS.map((delimiter) => {
    const rowsByWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(head, { delimiter, newline, preview: SAMPLE_ROWS }).data) {
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...[...rowsByWidth].map(([width, rows]) => rows + 1 - 1 / width));
  });
  return { delimiter: SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ",", newline };
}

/** CSV text that was pasted into one column, as the rows that it holds. Any other cells come back as they are. */
export function splitPastedText(rows: Row[]): Row[] {
  if (rows.some((row) => row.some((cell, index) => index > 0 && labelOf(cell) !== ""))) return rows;
  const lines = rows.map((row) => labelOf(row[0]) && String(row[0]));
  const dialect = dialectOf(lines.slice(0, SAMPLE_ROWS).join("\n"));
  if (!lines.some((line) => /\p{L}/u.test(line) && line.includes(dialect.delimiter))) return rows;
  return Papa.parse<string[]>(lines.join("\n"), { ...dialect, newline: "\n" }).data;
}

/** CSV in which no text can run as a formula when a spreadsheet opens it. Negative numbers stay numbers. */
export function toCsv(rows: Row[]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/ })}\r\n`;
}
