import type { Decimal } from "./decimal";

/** What a function spills and a sheet shows, header first. Null is an empty cell. */
export type ResultTable = (Decimal | string | null)[][];

/** Adds a row for each note, with the note in its first cell. */
export function withNotes(table: ResultTable, notes: string[]): ResultTable {
  const [header = []] = table;
  return [...table, ...notes.map((note) => header.map((_, column) => (column === 0 ? note : null)))];
}
