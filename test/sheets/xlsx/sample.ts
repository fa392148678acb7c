import type { ChartPlan, SheetPlan } from "../../../src/sheets/plan";
import { DATE_FORMATS, FORMATS, SERIES_COLORS } from "../../../src/sheets/styles";

export const AWKWARD_TEXTS = [
  ...["=1+1", "+1", "-1", "@A1", "'a", "007", "2026-03", " a  b ", '<&>"', "a\nb", "a\tb"],
  ...["a\u0001b", "_x0041_", "日本語 😀", "x".repeat(32_767)],
];

const column = (index: number) => ({ row: 2, column: index, rows: 3, columns: 1 });
const KINDS: ChartPlan["kind"][] = [
  "column",
  "stacked-column",
  "bar",
  "stacked-bar",
  "line",
  "scatter-lines",
];

const charts = KINDS.map((kind, index): ChartPlan => ({
  kind,
  title: `A ${kind} chart <&>`,
  categoryTitle: "Step",
  valueTitle: "Cost (USD)",
  valueFormat: FORMATS.count,
  categories: column(kind === "line" ? 4 : 0),
  series: ["Base", "Up", "=Down"].map((name, series) => ({
    name,
    values: column(series + 1),
    color: kind === "stacked-column" && series === 0 ? "none" : SERIES_COLORS[series]!,
    x: kind === "scatter-lines" ? column(1) : undefined,
  })),
  place: { row: 7 + Math.floor(index / 2) * 15, column: (index % 2) * 3, rows: 14, columns: 3 },
}));

const day = (value: number) => ({ value, format: DATE_FORMATS.day });

/** Uses everything that a plan can ask for. */
export const SAMPLE: SheetPlan[] = [
  {
    name: "Team's review",
    columnWidths: [18, 16, 16, 16, 16, 16],
    rowHeights: { 0: 30 },
    rows: [
      [{ value: "Where the money went", style: "heading", span: 6 }],
      ["Step", "Base", "Up", "Down", "Day"].map((value) => ({ value, style: "header" as const })),
      ["First", 0, { value: 3000.5, formula: "=SUM(Costs[Cost])", format: FORMATS.money }, 200, day(46023)],
      ["Second", 1000, { value: 2000.5, formula: '=MAXIFS(Costs[Cost],Costs[Cost],">0")' }, 900, day(46054)],
      [{ value: "Third <&>", formula: '="Third "&"<&>"' }, 2500, 700, null, day(46082)],
      [
        { value: "", formula: '=""' },
        { value: 5, style: "input" },
        { value: "yes", style: "inputText" },
      ],
      ...Array.from({ length: 46 }, () => []),
      [{ value: "A note on the second page.", style: "note", span: 6 }],
    ],
    charts,
    validations: [
      {
        area: { row: 5, column: 1, rows: 1, columns: 1 },
        rule: { kind: "whole", min: 0 },
        message: "0 or more",
      },
      {
        area: { row: 5, column: 2, rows: 1, columns: 1 },
        rule: { kind: "list", choices: ["yes", "no"] },
        message: "Pick",
      },
    ],
    report: { pageBreaksBefore: [52] },
  },
  {
    name: "Ledger",
    columnWidths: [12, 12, 12],
    frozenRows: 1,
    rows: [
      ["Tag\n_x0041_", "Cost", "Cost twice"],
      ["a", 1000, { value: 2000, formula: "=[@Cost]*2" }],
      ["b", 2000.5, { value: 4001, formula: "=Costs[@[Cost]]*2" }],
    ],
    tables: [
      { name: "Costs", area: { row: 0, column: 0, rows: 3, columns: 3 }, formats: ["@", FORMATS.money] },
    ],
  },
  {
    name: "Texts",
    columnWidths: [],
    rows: AWKWARD_TEXTS.map((text, row) => [text, { value: text, formula: `=A${row + 1}` }]),
  },
];
