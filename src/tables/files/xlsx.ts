import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { LIMITS } from "../../engine/limits";
import { BadInput } from "../../engine/problems";
import type { Cell, Row } from "../cells";
import type { RowBatch } from "./batch";
import { damaged, requireColumns, requireRowFits } from "./size";

function toCell(value: unknown): Cell {
  // A serial is a binary fraction, and would put midnight a hair before the day.
  return value instanceof Date
    ? new Date(Math.round(value.getTime() / 1000) * 1000).toISOString()
    : (value as Cell);
}

function requireUnpackedSize(zip: Uint8Array): void {
  let bytes = 0;
  let isWorkbook = false;
  unzipSync(zip, {
    filter({ name, originalSize }) {
      bytes += originalSize;
      isWorkbook ||= name === "xl/workbook.xml";
      return false;
    },
  });
  if (!isWorkbook)
    throw new BadInput("The file is a zip but not an xlsx workbook: unpack it and use the files inside.");
  if (bytes > LIMITS.xlsxUnpackedBytes) {
    throw new BadInput(
      `The workbook unpacks to over the limit of ${LIMITS.xlsxUnpackedBytes / 2 ** 20} MiB: save the sheet as CSV.`,
    );
  }
}

/** The reader fills in every cell up to the farthest one, however small the file. */
function requireGridSize(zip: Uint8Array): void {
  const sheets = unzipSync(zip, { filter: ({ name }) => /^xl\/worksheets\/[^/]+\.xml$/.test(name) });
  let cells = 0;
  for (const xml of Object.values(sheets)) {
    let [rows, columns] = [0, 0];
    for (const [, letters = "", row] of strFromU8(xml).matchAll(
      /<(?:\w+:)?c\s(?:[^<>]{0,80}\s)?r="([A-Z]+)(\d+)"[^<>]{0,80}(?<!\/)>/g,
    )) {
      rows = Math.max(rows, Number(row));
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
      requireColumns(columns, Number(row));
    }
    cells += rows * columns;
  }
  if (cells > LIMITS.wholeFileCells) {
    throw new BadInput(
      `The workbook is over the limit of ${LIMITS.wholeFileCells} cells: save the sheet as CSV.`,
    );
  }
}

async function sheetsOf(file: Blob): Promise<{ name: string; rows: Row[] }[]> {
  try {
    const buffer = await file.arrayBuffer();
    requireUnpackedSize(new Uint8Array(buffer));
    requireGridSize(new Uint8Array(buffer));
    const sheets = await readWorkbook(buffer, { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(toCell)) }));
  } catch (error) {
    throw damaged("xlsx workbook", error);
  }
}

export async function xlsxRows(
  file: Blob,
  isWanted: (rows: Row[]) => boolean = () => true,
): Promise<RowBatch> {
  const filled = (await sheetsOf(file)).filter(({ rows }) => rows.length > 0);
  const [first = filled[0], ...others] = filled.filter(({ rows }) => isWanted(rows));
  first?.rows.forEach((row, index) => requireRowFits(row, index + 1));
  return { rows: first?.rows ?? [], otherSheets: others.map(({ name }) => name) };
}
