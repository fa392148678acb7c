import type { Area } from "../sheets/plan";
import { columnAfter, rowAfter } from "./areas";

export interface Marked<Mark> {
  row: number;
  column: number;
  mark: Mark;
}

export type Block<Mark> = Area & { mark: Mark };

/** Joins cells with the same mark into rectangles, so that a long column costs Excel one call. */
export function blocksOf<Mark>(cells: Marked<Mark>[]): Block<Mark>[] {
  const strips: Block<Mark>[] = [];
  for (const cell of [...cells].sort((a, b) => a.column - b.column || a.row - b.row)) {
    const last = strips.at(-1);
    if (last?.column === cell.column && last.mark === cell.mark && rowAfter(last) >= cell.row) {
      last.rows = cell.row - last.row + 1;
    } else strips.push({ ...cell, rows: 1, columns: 1 });
  }

  const blocks: Block<Mark>[] = [];
  for (const strip of strips.sort((a, b) => a.row - b.row || a.column - b.column)) {
    const last = blocks.at(-1);
    const alike = last?.row === strip.row && last.rows === strip.rows && last.mark === strip.mark;
    if (alike && columnAfter(last) === strip.column) last.columns += 1;
    else blocks.push(strip);
  }
  return blocks;
}

/** The unbroken runs among some rows, from the top down. */
export function rowRuns(rows: number[]): Pick<Area, "row" | "rows">[] {
  return blocksOf(rows.map((row) => ({ row, column: 0, mark: true }))).map(({ row, rows }) => ({
    row,
    rows,
  }));
}

export function* batchesOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
