import { equal } from "node:assert/strict";
import { runReview } from "../commands";
import { billOf } from "../inputs";
import { inTurns, type Line, shown, timed } from "../measure";
import { libreOffice } from "../peers/libreoffice";

const LEAST_SPEEDUP = 3;
/** With these, 100,000 hourly rows are a month. */
const RESOURCES = 150;

export async function reviewLines(): Promise<Line[]> {
  const bill = billOf(100_000, RESOURCES);
  const open = libreOffice();
  const [ours, peer] = await inTurns([
    () => runReview(bill),
    () =>
      timed(
        () => open(bill.file),
        (rows) => equal(rows, bill.rows),
      ),
  ]);
  const speedup = peer.seconds / ours.seconds;
  return [
    {
      work: "100,000 rows to review.xlsx",
      ours: shown(ours),
      beside: `LibreOffice opening the CSV: ${shown(peer)}`,
      result: `${speedup.toFixed(2)} × faster`,
      target: `at least ${LEAST_SPEEDUP} ×`,
      isMet: speedup >= LEAST_SPEEDUP,
    },
  ];
}
