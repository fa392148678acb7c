import { readdirSync, readFileSync } from "node:fs";
import Papa from "papaparse";
import { sweepImport } from "../../src/cli/import/sweep";
import { corpusPath } from "../support/files";
import { errorWith, one, spill } from "../support/functions";

const bytes = (name: string) => readFileSync(corpusPath(name));
const rowsOf = (name: string) => Papa.parse<string[]>(bytes(name).toString().trim()).data;
const imported = (names: string[], flags = {}) =>
  sweepImport.read(
    names.map((name) => new File([bytes(`benchmarks/${name}`)], name)),
    flags,
  );
const keeping = ([header, ...rows]: string[][], keep: (row: string[]) => boolean) => [
  header,
  ...rows.filter(keep),
];

test("vLLM's eight files give concurrency 64", async () => {
  const names = readdirSync(corpusPath("benchmarks/vllm")).map((name) => `vllm/${name}`);
  const sweep = await imported(names, { chips: "8" });
  expect(sweep.json).toMatchObject({ format: "vllm", rows: 8, warnings: [] });
  const [, point] = spill("OPERATINGPOINT", sweep.table(), 48, 2000, 25);
  expect(point.slice(0, 2)).toEqual(["Before first violation", 64]);
  expect(point[3]).toBeCloseTo(373.0873, 4);
  expect(point[7]).toBeCloseTo(4.46722967, 8);
});

test("Patil's C1 stops at rate 1, yet passes at 25", () => {
  const all = rowsOf("benchmarks/patil-h100-sweeps.csv");
  const c1 = keeping(all, (row) => row[0] === "C1");
  const [, first, best] = spill("OPERATINGPOINT", c1, 6.98, 300);
  expect([first[1], best[0], best[1]]).toEqual([1, "Best passing", 25]);
  expect(first[7]).toBeCloseTo(7.6, 2);
  expect(best[7]).toBeCloseTo(0.368, 3);
  expect(best[8]).toContain("measure level 5 again");
  expect(one("OPERATINGPOINT", c1, 6.98, null, 25)).toEqual(errorWith("#VALUE!", "50 or 90"));
  expect(one("OPERATINGPOINT", all, 6.98, 300)).toEqual(errorWith("#VALUE!", "FILTER"));
});

test("NVIDIA's H100 rows for 1000_200", () => {
  const rows = keeping(rowsOf("benchmarks/nvidia-tco-sweeps.csv"), (row) => row[2] === "1000_200");
  expect(spill("OPERATINGPOINT", rows, 3, 2000)[1][7]).toBeCloseTo(0.27434845, 8);
});

test.each([
  ["patil-h100-sweeps.csv", 20],
  ["nvidia-tco-sweeps.csv", 5],
])("%s holds %i configurations", async (name, count) => {
  expect(sweepImport.recognises(rowsOf(`benchmarks/${name}`))).toBe(true);
  const rows = (await imported([name])).table().slice(1);
  expect(new Set(rows.map((row) => row[0])).size).toBe(count);
});

test("AIPerf's files carry failures, and have no level until it is given", async () => {
  expect(sweepImport.recognises(rowsOf("benchmarks/aiperf/concurrency4.csv").slice(0, 20))).toBe(true);
  expect((await imported(["aiperf/with-errors.csv"])).json.levels).toMatchObject([
    {
      level: null,
      tokensPerSecond: "2320.72",
      ttftMs: "3833.39",
      tpotMs: "33.73",
      latencyMs: "9297.61",
      failed: 11,
    },
  ]);
  const names = [8, 1, 4].map((level) => `aiperf/concurrency${level}.csv`);
  expect((await imported(names, { concurrency: "8,1,4" })).json.levels).toMatchObject([
    { level: 1 },
    { level: 4, tokensPerSecond: "162", ttftMs: "76915.2", failed: 0 },
    { level: 8 },
  ]);
});

test("guidellm's throughput is tokens over duration, and its latency is in seconds", async () => {
  const [, ...rows] = spill("OPERATINGPOINT", (await imported(["guidellm-sweep.json"])).table(), 3, 2000);
  expect(rows).toHaveLength(1);
  expect(rows[0].slice(1, 7)).toEqual([
    1.66,
    expect.closeTo(29.00741876, 7),
    "",
    expect.closeTo(1371.911, 3),
    expect.closeTo(28.178, 3),
    expect.closeTo(2963.988, 3),
  ]);
});

test("a lookalike whose latencies have no unit is refused", async () => {
  await expect(imported(["lookalike-without-units.json"])).rejects.toThrow("no unit");
});

test("BurstGPT's hours are cheapest on one replica and the API", () => {
  const hours = rowsOf("demand/burstgpt-hourly.csv").slice(1);
  const [, ...options] = spill("RENTAPIMIX", [hours.map((row) => Number(row[2]) / 1e6)], 1, 100, 1, 16);
  expect(options.map((row) => [row[1], row[4]])).toEqual([
    [0, 1017.603776],
    [6, 2016],
    [1, 738.704256],
  ]);
});
