/** A quick look at every sheet and table, to find ours under whatever names they now have. */
import type { Row } from "../tables/cells";
import { areaOf, BOUNDS, type SheetArea } from "./areas";
import { inExcel } from "./run";

export interface SheetCorner {
  /** Survives a rename or a move, and serves wherever a sheet's name does. */
  id: string;
  corner: Row[];
}

/** The top left cells of each sheet, in the order of the tabs. */
export function sheetCorners(rows: number, columns: number): Promise<SheetCorner[]> {
  return inExcel(async (context) => {
    const sheets = context.workbook.worksheets.load("items/id");
    await context.sync();
    const corners = sheets.items.map((sheet) => ({
      id: sheet.id,
      range: sheet.getRangeByIndexes(0, 0, rows, columns).load("values"),
    }));
    await context.sync();
    return corners.map(({ id, range }) => ({ id, corner: range.values }));
  });
}

/** The filled part of each of these sheets that is not empty. */
export function usedAreas(sheets: string[]): Promise<SheetArea[]> {
  return inExcel(async (context) => {
    const used = sheets.map((sheet) => ({
      sheet,
      range: context.workbook.worksheets.getItem(sheet).getUsedRangeOrNullObject(true).load(BOUNDS),
    }));
    await context.sync();
    return used.flatMap(({ sheet, range }) => (range.isNullObject ? [] : { ...areaOf(range), sheet }));
  });
}

export function tableHeaders(): Promise<{ name: string; header: Row }[]> {
  return inExcel(async (context) => {
    const tables = context.workbook.tables.load("items/name");
    await context.sync();
    const tops = tables.items.map((table) => ({
      name: table.name,
      range: table.getRange().getRow(0).load("values"),
    }));
    await context.sync();
    return tops.map(({ name, range }) => ({ name, header: range.values[0] ?? [] }));
  });
}
