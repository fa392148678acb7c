import { equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { calculate, requireClose } from "../built-engine";
import { runImport, runReview } from "../commands";
import { billOf, MILLION } from "../inputs";
import { inTurns, type Line, ratioLine, timed, type Timing } from "../measure";
import { seeded } from "../random";

const MOST_MEMORY_GROWTH = 1.5;
const FUNCTION_REPEATS = 5;

/** Makes an input of that many rows, and gives what to time. */
type Work = (rows: number) => () => Timing;

const importing: Work = (rows) => runImport.bind(null, billOf(rows));
const reviewing: Work = (rows) => runReview.bind(null, billOf(rows));

const compareRuns: Work = (rows) => {
  const { below } = seeded(11);
  const runs = Array.from({ length: rows }, () => [
    (50 + below(900)) / 100,
    300 + below(5000),
    60 + below(40),
  ]);
  const table = [
    ["id", "hourlyCost", "runSeconds", "accepted", "attempts"],
    ...runs.map((run, index) => [`run-${index}`, ...run, 100]),
  ];
  const costs = runs
    .map(([rate, seconds, accepted]) => (rate * seconds) / 3600 / accepted)
    .sort((a, b) => a - b);
  return () =>
    timed(
      () => calculate("COMPARERUNS", table),
      ([header, ...cells]) => {
        const column = header.indexOf("Cost per accepted");
        const ranked = cells.sort(
          (a, b) => Number(a[header.indexOf("Rank")]) - Number(b[header.indexOf("Rank")]),
        );
        costs.forEach((cost, index) => requireClose(ranked[index][column], cost));
      },
    );
};

const billSpend: Work = (rows) => {
  const bill = billOf(rows, 150);
  const { data } = Papa.parse<string[]>(readFileSync(bill.file, "utf8").trimEnd());
  // As Excel hands over a paste, with its amounts as numbers.
  const pasted = data.map((row) => row.map((cell) => (/^\d+\.\d+$/.test(cell) ? Number(cell) : cell)));
  return () =>
    timed(
      () => calculate("BILLSPEND", pasted),
      ([, ...groups]) => {
        const total = groups.reduce((sum, [, , cost]) => sum + Number(cost), 0);
        requireClose(total, bill.billed);
        requireClose(groups.find(([group]) => group === "GPU")?.[3], bill.gpuHours);
      },
    );
};

const rentReserveBuy: Work = (rows) => {
  const [onDemand, reserved, mostMachines] = [3, 1.8, 40];
  const { below } = seeded(13);
  const usage = Array.from({ length: rows }, () => below(mostMachines));
  const costs = Array.from({ length: mostMachines }, (_, held) =>
    usage.reduce((cost, used) => cost + held * reserved + Math.max(0, used - held) * onDemand, 0),
  );
  const column = usage.map((used) => [used]);
  return () =>
    timed(
      () => calculate("RENTRESERVEBUY", column, onDemand, reserved, 1.2),
      ([, , [option, , , , totalCost]]) => {
        equal(option, "Reserve");
        requireClose(totalCost, Math.min(...costs));
      },
    );
};

async function tenfold(name: string, work: Work, usualRows: number, repeats?: number) {
  const [usual, large] = await inTurns([work(usualRows), work(usualRows * 10)], repeats);
  const [few, many] = [usualRows, usualRows * 10].map((rows) => `${rows.toLocaleString("en")} rows`);
  return {
    ...ratioLine(`${name}, ${many}`, large, few, usual, 12),
    growth: large.megabytes / usual.megabytes,
  };
}

export async function scalingLines(): Promise<Line[]> {
  const imports = await tenfold("Import", importing, MILLION / 10);
  return [
    imports,
    {
      work: "Its peak memory, for the same machines",
      ours: "",
      result: `${imports.growth.toFixed(2)} ×`,
      target: `at most ${MOST_MEMORY_GROWTH} ×`,
      isMet: imports.growth <= MOST_MEMORY_GROWTH,
    },
    await tenfold("Review", reviewing, MILLION / 10),
    await tenfold("COMPARERUNS", compareRuns, 10_000),
    await tenfold("BILLSPEND", billSpend, 10_000, FUNCTION_REPEATS),
    await tenfold("RENTRESERVEBUY", rentReserveBuy, 8_760, FUNCTION_REPEATS),
  ];
}
