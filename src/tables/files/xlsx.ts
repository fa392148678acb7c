import readWorkbook from "read-excel-file/universal";
import { BadInput } from "../../engine/problems";
import type { Cell, Row } from "../cells";

function toCell(value: unknown): Cell {
  // A serial is a binary fraction, and would put midnight a hair before the day.
  return value instanceof Date
    ? new Date(Math.round(value.getTime() / 1000) * 1000).toISOString()
    : (value as Cell);
}

/** The rows of the first sheet that has any. */
export async function xlsxRows(file: Blob): Promise<Row[]> {
  const sheets = await readWorkbook(await file.arrayBuffer(), { trim: false }).catch((error: Error) => {
    throw new BadInput(`The file is a zip but not a readable xlsx workbook (${error.message}).`);
  });
  return sheets.find(({ data }) => data.length > 0)?.data.map((row) => row.map(toCell)) ?? [];
}
