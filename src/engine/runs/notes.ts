/** The plain words that go with a comparison. */
import { capitalized } from "../words";
import type { Comparison, JudgedRun } from "./compare";
import { isMemoryChecked } from "./exclusions";
import type { RunField } from "./run";

export function sentence(words: string): string {
  // A field's name keeps its case, so that it still matches its header.
  return `${/^[a-z]+[A-Z]/.test(words) ? words : capitalized(words)}.`;
}

export function reasonsOf({ findings }: JudgedRun): string[] {
  return [...new Set(findings.map(({ reason }) => reason))];
}

/** Values that are allowed, but are what a blank or a time of day looks like once Excel has passed it on. */
export function doubtsAbout(judged: JudgedRun): { field: RunField; doubt: string }[] {
  if (judged.status === "invalid") return [];
  const { hourlyCost, runSeconds, memoryGB, availableMemoryGB } = judged.figures;
  const doubts: { field: RunField; doubt: string }[] = [];
  if (hourlyCost.isZero())
    doubts.push({
      field: "hourlyCost",
      doubt: "warning: the hourly cost is 0, so check that it was free and not left blank",
    });
  if (runSeconds.lt(1))
    doubts.push({
      field: "runSeconds",
      doubt: "warning: the run time is under a second, so check that it was not typed as a time of day",
    });
  if (memoryGB && availableMemoryGB && !isMemoryChecked(judged.figures)) {
    doubts.push({
      field: memoryGB.isZero() ? "memoryGB" : "availableMemoryGB",
      doubt: "memory was not checked, as one of its figures is 0",
    });
  }
  return doubts;
}

export function notesOn(judged: JudgedRun): string[] {
  const close = judged.status === "comparable" && judged.tooCloseToCall;
  const closeness =
    close &&
    (judged.rank === 1
      ? "cheapest, but too close to call"
      : "its range overlaps the cheapest run's: too close to call");
  const words = [
    ...judged.findings.map(({ problem }) => problem),
    ...doubtsAbout(judged).map(({ doubt }) => doubt),
  ];
  return closeness ? [closeness, ...words] : words;
}

export function assumedLabelsNote({ assumed, criteria }: Comparison): string[] {
  const labels = assumed.map((field) => `${field} "${criteria[field]}"`).join(", ");
  return labels ? [`compared on the most frequent in the table: ${labels}`] : [];
}
