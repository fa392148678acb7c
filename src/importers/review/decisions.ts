/** What people typed beside a review's actions. The Review sheet itself is where it is kept. */
import { BadInput } from "../../engine/problems";
import { isBlankRow, labelKey, labelOf, type Row } from "../../tables/cells";
import { headerKey } from "../../tables/headers";

export interface Decision {
  /** The key: a machine's name, or a fixed phrase such as "Unused commitment". Case does not count. */
  item: string;
  owner: string;
  decision: string;
  note: string;
}

const FIELDS = ["item", "owner", "decision", "note"] as const;

export const DECISION_CHOICES = ["Stop", "Schedule", "Resize", "Reserve", "Investigate", "Justified", "Done"];

export function isJustified(decided: Decision | undefined): boolean {
  return /^justified\b/.test(labelKey(decided?.decision ?? ""));
}

/**
 * From a Review sheet, or any table with Item, Owner, Decision and Note. Each such header starts a list and
 * a blank row ends it. Rows with nothing typed come back too, so that clearing a decision withdraws it.
 */
export function readDecisions(cells: Row[]): Decision[] {
  const decisions: Decision[] = [];
  // On a Review sheet other things follow a list; a plain table may have gaps.
  const isReview = cells.some((row) => row.some((cell) => cell === "Save now"));
  let columns: number[] | undefined;
  let found = false;
  for (const row of cells) {
    const keys = row.map(headerKey);
    if (FIELDS.every((field) => keys.includes(field))) {
      [columns, found] = [FIELDS.map((field) => keys.indexOf(field)), true];
    } else if (isReview && isBlankRow(row)) {
      columns = undefined;
    } else if (columns) {
      const [item = "", owner = "", decision = "", note = ""] = columns.map((column) => labelOf(row[column]));
      if (item) decisions.push({ item, owner, decision, note });
    }
  }
  if (found) return decisions;
  throw new BadInput("There are no Item, Owner, Decision and Note columns here: give a Review sheet.");
}

/** The latest word on each item, given lists from the oldest to the newest. */
export function latestDecisions(...lists: Decision[][]): Decision[] {
  const byItem = new Map(lists.flat().map((decided) => [labelKey(decided.item), decided]));
  return [...byItem.values()].filter(({ owner, decision, note }) => owner || decision || note);
}
