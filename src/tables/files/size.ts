import { LIMITS } from "../../engine/limits";
import { BadInput } from "../../engine/problems";
import type { Row } from "../cells";

export function longLine(rowNumber: number): BadInput {
  return new BadInput(
    `Row ${rowNumber} is over the limit of ${LIMITS.lineCharacters} characters: look for a quote that is never closed.`,
  );
}

export function requireColumns(count: number, rowNumber: number): void {
  if (count > LIMITS.columns) {
    throw new BadInput(
      `Row ${rowNumber} is over the limit of ${LIMITS.columns} columns: remove those that you do not need.`,
    );
  }
}

export function requireRowFits(row: Row, rowNumber: number): void {
  requireColumns(row.length, rowNumber);
  let characters = row.length - 1;
  for (const cell of row) {
    if (typeof cell !== "string") continue;
    characters += cell.length;
    if (cell.length > LIMITS.fieldCharacters) {
      throw new BadInput(
        `Row ${rowNumber} has a field over the limit of ${LIMITS.fieldCharacters} characters: shorten it, or look for a stray quote.`,
      );
    }
  }
  if (characters > LIMITS.lineCharacters) throw longLine(rowNumber);
}

/** A library's complaint about a file, as something the user can act on. */
export function damaged(kind: string, error: unknown): Error {
  if (error instanceof BadInput) return error;
  const detail = error instanceof Error && error.message ? ` (${error.message.slice(0, 100)})` : "";
  return new BadInput(`The ${kind} is damaged or cut short${detail}: download or save it again.`);
}
