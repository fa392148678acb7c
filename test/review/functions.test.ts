import { fixtureText } from "../support/files";
import { errorWith, one, spill } from "../support/functions";
import { cells } from "./ledgers";

const bill = cells(fixtureText("review/bill.csv"));
const HEADER = ["Resource", "Month", "Allocated hours", "Device utilization"];
const totalOf = (activity) => spill("GPUUTILIZATION", bill, activity).at(-1);

describe("GPUUTILIZATION", () => {
  test("ends in the review's totals", () => {
    const figures = [48024.42277, 13113, 9937, 6598, 0.66398309, 0.58269779, 17843.725106];
    expect(totalOf(cells(fixtureText("review/activity.csv")))).toEqual([
      "Total",
      "USD",
      ...figures.map((figure) => expect.closeTo(figure, 7)),
    ]);
  });

  test("takes a 0 for a blank unless the range shows its blanks", () => {
    expect(totalOf([HEADER, ["i-74674b63e0ef", "2026-09", 0, 0]]).slice(4)).toEqual(
      Array(5).fill("not measured"),
    );
    expect(totalOf([HEADER, ["i-74674b63e0ef", "2026-09", 0, ""]]).slice(6)).toEqual([
      0,
      "not measured",
      14310.4,
    ]);
  });

  test("lists activity that is on no bill", () => {
    const rows = spill("GPUUTILIZATION", bill, [HEADER, ["gone", "2026-08", 5, 0.5]], "2026-08");
    expect(rows.at(-2).slice(0, 3)).toEqual(["gone", "", "not on the bill"]);
  });

  test("says what is wrong with its input", () => {
    expect(one("GPUUTILIZATION", bill, [["a", "2026-09", 5]])).toEqual(errorWith("#VALUE!", "[#All]"));
    expect(one("GPUUTILIZATION", bill, [HEADER], "2025-01")).toEqual(errorWith("#N/A", "2026-07 to 2026-09"));
  });
});

test("LONGRUNNING follows a machine across a month end, and takes another limit", () => {
  const weeks = cells(fixtureText("bills/focus-week-long-run.csv"));
  const header = ["Resource", "Start", "End", "Hours", "Currency", "Cost", "Note"];
  expect(spill("LONGRUNNING", weeks)).toEqual([
    header,
    ["i-0d01", "2026-03-01 00:00", "2026-03-09 00:00", 192, "USD", 192, ""],
    ["i-0d03", "2026-03-28 00:00", "2026-04-05 00:00", 192, "USD", 192, ""],
  ]);
  expect(spill("LONGRUNNING", weeks, 8)).toEqual([header]);
  expect(spill("LONGRUNNING", weeks, 0.5).at(-1)).toEqual([
    "i-0d02",
    "2026-03-01 00:00",
    "2026-03-11 00:00",
    20,
    "USD",
    20,
    expect.stringContaining("Possible"),
  ]);
});

test("COSTBRIDGE leads from one cost to the other", () => {
  expect(spill("COSTBRIDGE", 1000, 500, 100, 1320, 600, 150)).toEqual([
    ["Item", "Value"],
    ["Prior cost", 1000],
    ["Volume", 500],
    ["Efficiency", -300],
    ["Price and mix", 120],
    ["Cost", 1320],
  ]);
  expect(spill("COSTBRIDGE", 100, 3, 7, 200, 6, 14).slice(3, 5)).toEqual([
    ["Efficiency", 0],
    ["Price and mix", 0],
  ]);
  expect(one("COSTBRIDGE", 1000, 500, 0, 1320, 600, 150)).toEqual(errorWith("#N/A", "priorWork"));
});
