import type { Row } from "../../tables/cells";
import { detached, memoized } from "./memo";

const SLOTS = 2 ** 15;
const BETWEEN_CELLS = "\u001f";
/** Longer labels are not worth a slot's memory. */
const LONGEST_KEY = 2_000;

interface Slot<Result> {
  cells: Row;
  result: Result;
}

/** From each cell's length and a few characters, most of them near the end, where ids differ. */
function slotOf(row: Row, columns: number[]): number {
  let hash = 0;
  for (const column of columns) {
    const cell = row[column];
    if (typeof cell === "number") hash = Math.imul(hash ^ cell, 0x01000193);
    if (typeof cell !== "string") continue;
    hash = (Math.imul(hash, 0x01000193) + cell.length) | 0;
    for (let back = 1; back <= cell.length; back += back < 4 ? 1 : back) {
      hash = Math.imul(hash ^ cell.charCodeAt(cell.length - back), 0x01000193);
    }
  }
  return (hash ^ (hash >>> 15)) & (SLOTS - 1);
}

function holds(cells: Row, row: Row, columns: number[]): boolean {
  for (let index = 0; index < columns.length; index++)
    if (cells[index] !== row[columns[index] as number]) return false;
  return true;
}

/**
 * Does the work once for each distinct set of values in these columns. Comparing a row with the one that last had
 * its slot takes a fraction of the time of joining and hashing its cells, which is kept for when that fails.
 */
export function perDistinctCells<Result>(
  columns: number[],
  work: (row: Row) => Result,
): (row: Row) => Result {
  const slots = new Array<Slot<Result> | undefined>(SLOTS).fill(undefined);
  // The few columns that have been needed to tell rows apart. Most others follow from them.
  const telling: number[] = [];
  let current: Row = [];
  const byKey = memoized<string, Slot<Result>>((key) => ({
    // Cut from the key, the cells take no memory of their own.
    cells: key.split(BETWEEN_CELLS).map((text, index) => {
      const cell = current[columns[index] ?? -1] as Row[number];
      return text === cell ? text : detached(cell);
    }),
    result: work(current),
  }));
  return (row) => {
    const index = slotOf(row, telling);
    const slot = slots[index];
    if (slot && holds(slot.cells, row, columns)) return slot.result;
    const differing = slot ? columns.filter((column, at) => slot.cells[at] !== row[column]) : [];
    if (!differing.some((column) => telling.includes(column))) telling.push(...differing.slice(0, 1));
    current = row;
    const key = columns.map((column) => row[column]).join(BETWEEN_CELLS);
    const found = byKey(key);
    if (key.length <= LONGEST_KEY) slots[index] = found;
    return found.result;
  };
}
