import { readBillRange } from "../importers/bills/read-cells";
import { readActivity } from "../importers/review/activity";
import { readCommitmentRates } from "../importers/review/rates";
import { sampleQuarter } from "../importers/review/sample-quarter";
import { readWork } from "../importers/review/work";
import type { ReviewInputs } from "./review";

/** The sample quarter, read as a user's tables would be. */
export function sampleInputs(): ReviewInputs {
  const { bill, activity, work, commitmentRates } = sampleQuarter();
  return {
    ledger: readBillRange(bill, {}, "Sample bill").ledger,
    activity: readActivity(activity),
    work: readWork(work),
    commitmentRates: readCommitmentRates(commitmentRates),
  };
}
