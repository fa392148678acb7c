/** Inserts and deletes cells, moving those below them. Addresses in formulas are left as they are. */
import { Refusal } from "../objects/refusal";
import { intersects, lastColumn, lastRow, WHOLE_SHEET, type Area } from "./addresses";
import type { Sheet } from "./sheet";

function moveTables(sheet: Sheet, area: Area, by: number) {
  const below = { ...area, rows: WHOLE_SHEET.rows - area.row };
  const tables = sheet.tables.filter((table) => intersects(table.area, below));
  for (const table of tables) {
    const isCut = table.area.column < area.column || lastColumn(table.area) > lastColumn(area);
    if (isCut || table.criteria.size > 0)
      throw new Refusal("InsertDeleteConflict", "This would move cells in a table or a filtered range.");
  }
  for (const { area: own } of tables) {
    if (own.row >= area.row) own.row += by;
    else own.rows += by;
  }
}

/** New cells take the format of the row above, and in a table its calculated columns' formulas. */
export function shiftCells(sheet: Sheet, area: Area, direction: "Down" | "Up") {
  sheet.assertEditable();
  const by = direction === "Down" ? area.rows : -area.rows;
  const end = Math.max(sheet.matrix.getLength() - 1, lastRow(area)) + 1;
  const from = direction === "Down" ? area.row : lastRow(area) + 1;
  const moved = sheet.map(
    { ...area, row: from, rows: end - from },
    (row, column) => sheet.matrix.getValue(row, column) ?? null,
  );
  const [above] = sheet.map({ ...area, row: area.row - 1, rows: 1 }, (row, column) => {
    const { s, f, custom } = sheet.matrix.getValue(row, column) ?? {};
    return /\[@/.test(custom?.written) ? { s, f, custom } : s ? { s } : null;
  });
  moveTables(sheet, area, by);
  const inserted = Array.from({ length: Math.max(0, by) }, () => above);
  const cells = [...inserted, ...moved].map((line) => structuredClone(line));
  sheet.makeRoom({ ...area, rows: cells.length });
  const emptied = { ...area, rows: end - area.row };
  sheet.store(
    emptied,
    sheet.map(emptied, () => null),
  );
  sheet.store(area, cells);
}
