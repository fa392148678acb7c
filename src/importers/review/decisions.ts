/** What people typed beside a review's actions. The Review sheet itself is where it is kept. */
import { BadInput } from "../../engine/problems";
import { labelKey, labelOf, type Row } from "../../tables/cells";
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

/** How a Review sheet's first cell starts. */
export const REVIEW_TITLE = "GPU review, ";

export function isReviewSheet(cells: Row[]): boolean {
  return labelOf(cells[0]?.[0]).startsWith(REVIEW_TITLE);
}

export function isJustified(decided: Decision | undefined): boolean {
  return /^justified\b/.test(labelKey(decided?.decision ?? ""));
}

/**
 * From a Review sheet, or any table with Item, Owner, Decision and Note. Rows with nothing typed come back too,
 * so that clearing a decision withdraws it.
 */
export function readDecisions(cells: Row[]): Decision[] {
  const decisions: Decision[] = [];
  let columns: number[] | undefined;
  for (const row of cells) {
    const keys = row.map(headerKey);
    if (FIELDS.every((field) => keys.includes(field))) {
      columns = FIELDS.map((field) => keys.indexOf(field));
    } else if (columns) {
      const [item = "", owner = "", decision = "", note = ""] = columns.map((column) => labelOf(row[column]));
      if (item) decisions.push({ item, owner, decision, note });
    }
  }
  if (columns || isReviewSheet(cells)) return decisions;
  throw new BadInput("There are no Item, Owner, Decision and Note columns here: give a Review sheet.");
}

/** The latest word on each item, given lists from the oldest to the newest. */
export function latestDecisions(...lists: Decision[][]): Decision[] {
  const byItem = new Map(lists.flat().map((decided) => [labelKey(decided.item), decided]));
  return [...byItem.values()].filter(({ owner, decision, note }) => owner || decision || note);
}
