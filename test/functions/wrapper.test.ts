import { LIMITS } from "../../src/engine/limits";
import { eachCell } from "../../src/functions/wrapper";
import { errorWith, one, spill } from "../support/functions";

describe("ranges", () => {
  test("a row against a column gives a grid", () => {
    expect(spill("TOKENCOST", [[3.6, 7.2]], [[1000], [2000]])).toEqual([
      [1, 2],
      [0.5, 1],
    ]);
  });
  test("a bad element spoils its own cell only", () => {
    expect(spill("TOKENCOST", 3.6, [[1000], ["tbd"], [0]])).toEqual([
      [1],
      [errorWith("#VALUE!", "tokensPerSecond")],
      [errorWith("#N/A", "tokensPerSecond")],
    ]);
  });
  test("other shapes are refused, naming both arguments", () => {
    expect(spill("TOKENCOST", [[1], [2]], [[1], [2], [3]])).toEqual([
      [errorWith("#VALUE!", /hourlyCost.*tokensPerSecond/)],
    ]);
  });
});

describe("blanks", () => {
  test("an omitted argument takes its default", () =>
    expect(one("TOKENCOST", 3.6, 1000, null, null)).toBe(1));
  test.each([[[[null]]], [[[""]]], [[[0]]]])("a blank optional cell is 0 on every host: %j", (blank) => {
    expect(one("TOKENCOST", 3.6, 1000, blank)).toEqual(errorWith("#N/A", "utilization"));
  });
  test("a blank required cell is an error", () => {
    expect(one("TOKENCOST", [[null]], 1000)).toEqual(errorWith("#VALUE!", "hourlyCost is blank"));
  });
});

describe("values", () => {
  test("text is read exactly, and 30% as a share", () =>
    expect(one("TOKENCOST", "1.08E0", "1000", "30%")).toBe(1));
  test("30 is refused with a hint", () =>
    expect(one("TOKENCOST", 3, 2000, 30)).toEqual(errorWith("#VALUE!", "30% or 0.3")));
  test("a computed double is read at 15 digits", () =>
    expect(one("RUNCOST", 0.1 + 0.2, 0, 3600, 0, 0)).toBe(0.3));
  test("a rich value gives its number", () =>
    expect(one("TOKENCOST", { type: "FormattedNumber", basicValue: 3.6 }, 1000)).toBe(1));
  test.each([{ code: "#DIV/0!" }, { type: "Error", basicValue: "#DIV/0!" }])(
    "an error cell is reported as one: %j",
    (cell) => {
      expect(one("TOKENCOST", cell, 1000)).toEqual(
        errorWith("#VALUE!", "hourlyCost holds the error #DIV/0!"),
      );
    },
  );
  test.each([
    ["1e999999999", 1],
    [1e300, 1e-300],
    [1e-300, 1e300],
  ])("%p and %p are out of range, never 0 or infinity", (cost, tokens) => {
    expect(one("TOKENCOST", cost, tokens)).toEqual(errorWith("#VALUE!", "range"));
  });
});

test("a spill is made up to its limit and refused past it", () => {
  const row = [Array(1000).fill(1)];
  const column = Array(LIMITS.spillCells / 1000).fill([2]);
  const difference = (rows) => eachCell({ cost: row, work: rows }, ({ cost, work }) => work.cmp(cost));
  expect(difference(column).at(-1).at(-1)).toBe(1);
  expect(difference([...column, [2]])).toEqual([[errorWith("#VALUE!", "limit")]]);
});
