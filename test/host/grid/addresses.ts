/** The stand-in shares no code with the product, so that a fault in one cannot hide in the other. */
import { Refusal } from "../objects/refusal";

export interface Area {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export const WHOLE_SHEET: Area = { row: 0, column: 0, rows: 2 ** 20, columns: 2 ** 14 };

export const lastRow = (area: Area) => area.row + area.rows - 1;
export const lastColumn = (area: Area) => area.column + area.columns - 1;
export const cellAt = (row: number, column: number): Area => ({ row, column, rows: 1, columns: 1 });

export function between(row: number, column: number, endRow: number, endColumn: number): Area {
  return { row, column, rows: endRow - row + 1, columns: endColumn - column + 1 };
}

export function intersects(a: Area, b: Area) {
  return a.row <= lastRow(b) && b.row <= lastRow(a) && a.column <= lastColumn(b) && b.column <= lastColumn(a);
}

export function univerRange(area: Area) {
  return { startRow: area.row, startColumn: area.column, endRow: lastRow(area), endColumn: lastColumn(area) };
}

function letters(column: number) {
  let text = "";
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    text = (((rest - 1) % 26) + 10).toString(36).toUpperCase() + text;
  }
  return text;
}

export function areaText(area: Area) {
  const first = `${letters(area.column)}${area.row + 1}`;
  return area.rows * area.columns === 1 ? first : `${first}:${letters(lastColumn(area))}${lastRow(area) + 1}`;
}

const columnOf = (name: string) =>
  [...name].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) - 1;

/** Reads "B2", "$A$1:$C$9" or "A:C", with or without a sheet. */
export function parseAddress(address: string) {
  const parts = /^(?:'?(.+?)'?!)?([A-Z]+)(\d*)(?::([A-Z]+)(\d*))?$/i.exec(address.replaceAll("$", ""));
  if (!parts) throw new Refusal("InvalidArgument", `"${address}" is not an address.`);
  const [, sheet, left, top, right = left, bottom = top] = parts;
  return {
    sheetName: sheet?.replaceAll("''", "'") as string | undefined,
    area: between(
      Number(top || 1) - 1,
      columnOf(left),
      Number(bottom || WHOLE_SHEET.rows) - 1,
      columnOf(right),
    ),
  };
}
