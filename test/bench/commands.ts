/** The built command line on a generated bill, with its answers checked. */
import { equal } from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { type Bill, cachePath } from "./inputs";
import { requireSameFigures, runNode } from "./measure";

const COSTS = ["billed", "effective", "gpuBilled", "gpuEffective"];
const UNITS_OF_WORK = 1_000;

export function runImport(bill: Bill) {
  const run = runNode("dist/cli.js", "import", bill.file, "--json");
  const costs = Object.fromEntries(COSTS.map((key) => [key, run.answer[key].USD]));
  requireSameFigures({ ...run.answer, ...costs }, bill, ["rows", "gpuHours", ...COSTS]);
  return run;
}

/** With an Activity row for each GPU machine and a work table, to a written workbook. */
export function runReview(bill: Bill) {
  const [activity, work, workbook] = ["activity.csv", "work.csv", "review.xlsx"].map(cachePath);
  const used = bill.gpuMachines.map((machine) => `${machine},2026-07,1,60%\n`);
  writeFileSync(activity, `Resource,Month,Allocated hours,Device utilization\n${used.join("")}`);
  writeFileSync(work, `Month,Units,Unit\n2026-07,${UNITS_OF_WORK},million tokens\n`);
  const inputs = ["--bill", bill.file, "--activity", activity, "--work", work];
  const run = runNode("dist/cli.js", "review", ...inputs, "--json", "--out", workbook, "--force");
  const { rows, billed, gpuCost, paidGpuHours, machines } = run.answer;
  const figures = { rows, billed, gpuEffective: gpuCost, gpuHours: paidGpuHours };
  requireSameFigures(figures, bill, Object.keys(figures));
  equal(machines.length, bill.gpuMachines.length);
  equal(statSync(workbook).size > 0, true);
  return run;
}
