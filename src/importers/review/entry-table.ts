import type { Row } from "../../tables/cells";
import { findTable, type Table, type TableRow } from "../../tables/find-table";
import type { ColumnSpecs } from "../../tables/headers";

/** As findTable, but "EUR, USD" with no rate yet is a table's first exchange rate, and not a row of units. */
export function findEntryTable<Field extends string>(
  cells: Row[],
  specs: ColumnSpecs<Field>,
): Table<Field> | undefined {
  const table = findTable(cells, specs);
  if (!table || !("from" in specs)) return table;
  // Units are looked for right below the header, and a repeat of the header is passed over.
  const { headerIndex } = table;
  const again = findTable(cells.toSpliced(headerIndex, 0, cells[headerIndex] ?? []), specs);
  const inPlace = (row: TableRow): TableRow => ({ ...row, index: row.index - 1 });
  return again && { ...again, rows: again.rows.map(inPlace), totalRows: again.totalRows.map(inPlace) };
}
