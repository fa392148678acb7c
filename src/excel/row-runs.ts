import type { Area } from "../sheets/plan";
import { blocksOf } from "./blocks";

/** The unbroken runs among some rows, from the top down. */
export function rowRuns(rows: number[]): Pick<Area, "row" | "rows">[] {
  return blocksOf(rows.map((row) => ({ row, column: 0, mark: true }))).map(({ row, rows }) => ({
    row,
    rows,
  }));
}
