import { strFromU8, unzipSync } from "fflate";
import type { SheetPlan } from "../../../src/sheets/plan";
import { toXlsx } from "../../../src/sheets/xlsx";
import { storedFormula } from "../../../src/sheets/xlsx/formula";
import { readAllRows } from "../../../src/tables/files/rows";
import { convert, formulaMismatches, recalculate, renderPdf } from "../../support/libreoffice";
import { describeWith } from "../../support/programs";
import { AWKWARD_TEXTS, SAMPLE } from "./sample";

const sheet = (rows: SheetPlan["rows"], more = {}): SheetPlan => ({
  name: "S",
  rows,
  columnWidths: [],
  ...more,
});
const table = (name = "Costs") => ({ tables: [{ name, area: { row: 0, column: 0, rows: 2, columns: 2 } }] });
const reader = (xlsx: Uint8Array) => (name: string) => strFromU8(unzipSync(xlsx)[`xl/${name}.xml`]!);

test("a report has no gridlines, and its elements are in the schema's order", async () => {
  const xml = reader(await toXlsx(SAMPLE))("worksheets/sheet1");
  expect(xml).toContain('showGridLines="0"');
  const order =
    "sheetPr sheetViews cols sheetData mergeCells dataValidations pageMargins pageSetup rowBreaks drawing";
  expect(xml).toMatch(new RegExp(`<${order.replaceAll(" ", "\\b.*<")}`));
});

// LibreOffice drops a sheet's view when it converts a file, so it cannot check this.
test("rows are frozen", async () => {
  expect(reader(await toXlsx(SAMPLE))("worksheets/sheet2")).toContain(
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>',
  );
});

test("cached values have their type, in cells and in charts", async () => {
  const part = reader(await toXlsx(SAMPLE));
  expect(part("worksheets/sheet1")).toMatch(/<c r="C3" s="\d+"><f>SUM\(Costs\[Cost\]\)<\/f><v>3000.5<\/v>/);
  expect(part("worksheets/sheet1")).toContain('<c r="A5" t="str">');
  expect(part("charts/chart1")).toContain('<c:pt idx="1"><c:v>Second</c:v>');
  expect(part("charts/chart1")).toContain('<c:pt idx="1"><c:v>900</c:v></c:pt></c:numCache>');
  expect(part("tables/table1")).toContain('name="Tag_x000a__x005f_x0041_"');
});

test("a sheet that is written in many pieces reads back whole", async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => [`é${row}`, `ü${row % 7}`]);
  const xlsx = await toXlsx([sheet(rows)]);
  expect((await readAllRows(new Blob([new Uint8Array(xlsx)]))).rows).toEqual(rows);
});

test.each([
  ["=IFS(A1,SUMIFS(B:B,C:C,1))", "_xlfn.IFS(A1,SUMIFS(B:B,C:C,1))"],
  ['="IFS([@a])"&T[DAYS(1)]', '"IFS([@a])"&T[DAYS(1)]'],
  ["=[@[GPU hours]]*U[@Rate]", "T[[#This Row],[GPU hours]]*U[[#This Row],[Rate]]"],
])("%s is stored as %s", (typed, stored) => expect(storedFormula(typed, "T")).toBe(stored));

test.each<[string, SheetPlan[]]>([
  ["32768 characters", [sheet([["x".repeat(32_768)]])]],
  ["too large", [sheet([[Infinity]])]],
  ["More than one sheet", [sheet([]), sheet([], { name: "s" })]],
  ["name of a sheet", [sheet([], { name: "a/b" })]],
  ["name of a table", [sheet([["a", "b"]], table("GPU1"))]],
  ["More than one column", [sheet([["Team", "team"]], table())]],
  ["name of a column", [sheet([["a", 2026]], table())]],
  ["overlap", [sheet([["a", "b"], [{ value: 1, span: 2 }]], table())]],
])("refuses what Excel would repair: %s", (reason, plans) => expect(toXlsx(plans)).rejects.toThrow(reason));

describeWith("LibreOffice", "in LibreOffice", () => {
  test("every formula gives its planned value, but for a planted wrong one and an error", async () => {
    const canary = sheet([
      [
        { value: 3, formula: "=1+1" },
        { value: 0, formula: "=1/0" },
      ],
    ]);
    expect(await formulaMismatches([...SAMPLE, canary])).toEqual([
      "S!B1 is #DIV/0!",
      "S!A1 =1+1 gives 2, not 3",
      'S!B1 =1/0 gives "#DIV/0!", not 0',
    ]);
  });

  test("text stays the same text", async () => {
    const { Texts } = await recalculate(await toXlsx(SAMPLE));
    expect(Texts!.map(([text]) => text)).toEqual(AWKWARD_TEXTS);
  });

  test("charts, rules, merges and page breaks are understood", async () => {
    const part = reader(await convert(await toXlsx(SAMPLE), "xlsx"));
    const kinds = [1, 2, 3, 4, 5, 6].map((chart) => /<c:(\w+)Chart>/.exec(part(`charts/chart${chart}`))?.[1]);
    expect(kinds).toEqual(["bar", "bar", "bar", "bar", "line", "scatter"]);
    expect(part("worksheets/sheet1")).toMatch(/ref="A1:F1".*type="whole".*yes,no.*<brk id="52"/s);
  });

  test.each([
    ["A4", 595],
    ["Letter", 612],
  ] as const)("a report is one page wide on %s", async (paper, width) => {
    const pdf = (await renderPdf(await toXlsx(SAMPLE.slice(0, 1)), paper)).toString("latin1");
    const pages = [...pdf.matchAll(/\/Type\/Page\/.*?MediaBox\[0 0 (\d+)/g)];
    expect(pages.map((page) => Number(page[1]))).toEqual([width, width]);
  });
});
