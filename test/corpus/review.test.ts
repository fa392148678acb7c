import { cliJson } from "../support/cli";
import { corpusPath } from "../support/files";

const review = (...flags: string[]) =>
  cliJson(["review", "--bill", corpusPath("bills/runpod-pods-daily-2026-07-to-09.csv"), "--json", ...flags]);
const rounded = (...figures: string[]) => figures.map((figure) => Number(figure).toFixed(2));

test("a real RunPod bill gives its months, and no invented utilization", () => {
  const [august, september] = [review("--month", "2026-08"), review("--month", "2026-09")];
  expect(rounded(august.gpuCost, august.machineHours)).toEqual(["239.90", "235.90"]);
  expect(rounded(september.gpuCost, september.machineHours)).toEqual(["119.61", "107.60"]);
  expect([august.largestResource.resource, ...rounded(august.largestResource.cost)]).toEqual([
    "vjavemn7m2tw5a",
    "24.56",
  ]);
  for (const month of [august, september]) {
    expect(month).toMatchObject({
      longRunning: [],
      paidGpuHours: null,
      allocationUtilization: null,
      deviceUtilization: null,
      idleCost: null,
    });
  }
});
