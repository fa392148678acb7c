import type { ComponentType } from "preact";
import type { ViewId, ViewProps } from "./view";

export interface ViewEntry {
  id: ViewId;
  group: string;
  title: string;
  summary: string;
  load(): Promise<{ View: ComponentType<ViewProps> }>;
}

const MONTH = "Each month";
const DECIDE = "Make a decision";
const HELP = "Help";

export const VIEWS: ViewEntry[] = [
  {
    id: "bills",
    group: MONTH,
    title: "Import a bill",
    summary: "Find the GPU spend in any cloud bill, tied out to its total.",
    load: () => import("./bills/view"),
  },
  {
    id: "review",
    group: MONTH,
    title: "Monthly review",
    summary: "What was used, what work cost, and what to do about it.",
    load: () => import("./review/view"),
  },
  {
    id: "runs",
    group: DECIDE,
    title: "Check runs",
    summary: "Which trial run is cheapest per accepted output?",
    load: () => import("./runs/view"),
  },
  {
    id: "query",
    group: DECIDE,
    title: "Query cost",
    summary: "What does a query cost to serve, and at what margin?",
    load: () => import("./query/view"),
  },
  {
    id: "accelerators",
    group: DECIDE,
    title: "Compare accelerators",
    summary: "Which system is cheapest within your latency limit?",
    load: () => import("./accelerators/view"),
  },
  {
    id: "rent-or-api",
    group: DECIDE,
    title: "Rent or API",
    summary: "At what demand does renting GPUs beat an API?",
    load: () => import("./rent-or-api/view"),
  },
  {
    id: "holding",
    group: DECIDE,
    title: "Rent, reserve or buy",
    summary: "How many machines are worth committing to?",
    load: () => import("./holding/view"),
  },
  {
    id: "functions",
    group: HELP,
    title: "Functions",
    summary: "Search the formulas and insert a working example.",
    load: () => import("./functions/view"),
  },
  {
    id: "self-check",
    group: HELP,
    title: "Self-check",
    summary: "Test that the add-in works in this Excel.",
    load: () => import("./self-check/view"),
  },
];
