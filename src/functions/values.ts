import type { Decimal } from "../engine/decimal";
import { BadInput, NoAnswer, Problem } from "../engine/problems";
import type { Cell, Row } from "../tables/cells";

export interface CellError {
  error: "#VALUE!" | "#N/A";
  message: string;
}

export type ResultCell = string | number | CellError;

/** What a function's body may put in a cell. null is an empty cell. */
export type Answer = Decimal | string | number | null;

export function isCellError(cell: unknown): cell is CellError {
  return typeof cell === "object" && cell !== null && "error" in cell;
}

export function errorCell(error: unknown): CellError {
  if (!(error instanceof Problem)) throw error;
  return { error: error instanceof NoAnswer ? "#N/A" : "#VALUE!", message: error.message };
}

export function resultCell(answer: Answer): ResultCell {
  if (answer === null || typeof answer !== "object") return answer ?? "";
  const nearest = answer.toNumber();
  if (!Number.isFinite(nearest) || (nearest === 0 && !answer.isZero())) {
    throw new BadInput("The result is out of a cell's range: check the size and units of the arguments.");
  }
  return nearest + 0;
}

function isPlain(value: unknown): value is Cell {
  return value === null || (typeof value !== "object" && value !== undefined);
}

/** Excel can also hand over an error object, or a rich value such as a formatted number. */
function inputCell(value: unknown): Cell {
  if (typeof value !== "object" || value === null) return (value ?? null) as Cell;
  const { basicValue, code } = value as { basicValue?: Cell; code?: string };
  return basicValue ?? code ?? "#VALUE!";
}

/** A range argument's cells; undefined where the argument was left out. */
export function inputCells(given: unknown): Row[] | undefined {
  if (given === null || given === undefined) return undefined;
  if (!Array.isArray(given)) return [[inputCell(given)]];
  return given.map((row: unknown) => {
    if (!Array.isArray(row)) return [inputCell(row)];
    return row.every(isPlain) ? row : row.map(inputCell);
  });
}
