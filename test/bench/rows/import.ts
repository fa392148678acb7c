import { statSync } from "node:fs";
import { runImport } from "../commands";
import { billOf, MILLION } from "../inputs";
import { inTurns, type Line, ratioLine, requireSameFigures, runNode } from "../measure";

const MOST_MEGABYTES = 250;

export async function importLines(): Promise<Line[]> {
  const bill = billOf(MILLION);
  const bytes = statSync(bill.file).size;
  const peer = (name: string, keys: string[]) => () => {
    const run = runNode(`test/bench/peers/${name}.mjs`, bill.file);
    requireSameFigures(run.answer, { ...bill, bytes }, keys);
    return run;
  };
  const [read, ours, papaparse, duckdb] = await inTurns([
    peer("read", ["bytes"]),
    () => runImport(bill),
    peer("papaparse", ["rows"]),
    peer("duckdb", ["rows", "billed", "effective"]),
  ]);
  const work = `Import, 1,000,000 rows (${(bytes / 1e6).toFixed()} MB)`;
  return [
    ratioLine(work, ours, "bare papaparse", papaparse, 1.5),
    ratioLine(work, ours, "DuckDB on one thread", duckdb, 5),
    ratioLine(work, ours, "bare read", read),
    {
      work: "Its peak memory",
      ours: "",
      result: `${ours.megabytes.toFixed()} MB`,
      target: `under ${MOST_MEGABYTES} MB`,
      isMet: ours.megabytes < MOST_MEGABYTES,
    },
  ];
}
