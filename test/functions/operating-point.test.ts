import { errorWith, one, spill } from "../support/functions";

const HEADER = ["Concurrency", "Tokens per second", "TTFT p99 (ms)"];
const sweep = (...rows: unknown[][]) => [HEADER, ...rows];
const points = (table: unknown[][], ...limits: unknown[]) =>
  spill("OPERATINGPOINT", table, 3.6, ...limits).slice(1);

test("the answer is the level before the first violation, whatever the order of the rows", () => {
  expect(points(sweep([64, 2000, 900], [1, 100, 50], [8, 500, 300]), 300)).toEqual([
    [
      "Before first violation",
      8,
      500,
      "",
      300,
      "",
      "",
      2,
      expect.stringContaining("Level 64 has TTFT p99 of 900"),
    ],
  ]);
});

test("a later level that passes gets a row, which is the only one if the first level fails", () => {
  const table = sweep([1, 100, 200], [2, 200, 900], [4, 400, 100]);
  expect(points(table, 300).map((row) => row.slice(0, 2))).toEqual([
    ["Before first violation", 1],
    ["Best passing", 4],
  ]);
  expect(points(table, 150)).toEqual([
    ["Best passing", 4, 400, "", 100, "", "", 2.5, expect.stringContaining("measure level 1 again")],
  ]);
  expect(one("OPERATINGPOINT", table, 3.6, 10)).toEqual(errorWith("#N/A", "No level meets"));
});

test("the note tells of failed requests, and of a limit that was never reached", () => {
  const [[, , , perChip, , , , , note]] = points(
    [
      [...HEADER, "Failed", "GPUs"],
      [1, 100, 50, 3, 4],
    ],
    300,
  );
  expect(perChip).toBe(25);
  expect(note).toMatch(/No level reached.*3 of this level's requests failed/);
});

test.each([
  ["p99_ttft_s", 0.25, 99],
  ["Time to First Token 90th Percentile Latency (ms)", 250, 90],
  ["median_ttft_ms", 250, 50],
  ["TTFT p99 (ms) (ms)", 250, 99],
  ["TTFT (seconds), P99.9", "0,25", 99.9],
])("reads %s", (name, value, percentile) => {
  expect(
    points(
      [
        ["rps", "tps_output", name],
        [1, 100, value],
      ],
      300,
      null,
      null,
      percentile,
    )[0][4],
  ).toBe(250);
});

test.each([
  [
    [
      ["Level", "Tokens per second", "TTFT p99"],
      [1, 100, 50],
    ],
    "no unit",
  ],
  [
    [
      ["Level", "Tokens per second", "TTFT p90 (ms)"],
      [1, 100, 50],
    ],
    "set percentile to 90",
  ],
  [
    [
      ["Level", "Total tokens per second", "TTFT p99 (ms)"],
      [1, 100, 50],
    ],
    "only total",
  ],
  [
    [
      ["Level", "Tokens per second (total)", "TTFT p99 (ms)"],
      [1, 100, 50],
    ],
    "only total",
  ],
  [
    [
      ["Level", "Tokens per second (per user)", "TTFT p99 (ms)"],
      [1, 100, 50],
    ],
    "unit",
  ],
  [
    [
      ["Level", "Throughput", "TTFT p99 (ms)"],
      [1, 100, 50],
    ],
    "no unit",
  ],
  [
    [
      [...HEADER, "GPU"],
      [1, 100, 50, "H100"],
      [2, 150, 60, "A100"],
    ],
    "FILTER",
  ],
  [sweep([1, 100, 50], [1, 200, 60]), "FILTER"],
  [sweep([1, 100, 50], [2, 200, 0]), "blank or 0 at level 2"],
  [sweep([null, 100, 50]), "level of row 2"],
  [[[1, 100, 50]], "[#All]"],
])("%j is refused", (table, words) => {
  expect(one("OPERATINGPOINT", table, 3.6, 300)).toEqual(errorWith("#VALUE!", words));
});

test("a limit is needed, and a blank one is 0", () => {
  expect(one("OPERATINGPOINT", sweep([1, 100, 50]), 3.6)).toEqual(errorWith("#VALUE!", "No limit"));
  expect(one("OPERATINGPOINT", sweep([1, 100, 50]), 3.6, [[null]])).toEqual(errorWith("#N/A", "limit of 0"));
});
