import type { Row } from "../../tables/cells";
import type { ActivityRecord } from "./record";

/** Records as an Activity table, header first. Hours are text, to keep their digits; unknown hours are empty. */
export function activityTable(records: ActivityRecord[]): Row[] {
  return [
    ["Resource", "Month", "Measured GPU hours", "Allocated GPU hours", "Busy GPU hours"],
    ...records.map((record) => [
      record.resources.join("; "),
      record.month,
      ...[record.measuredGpuHours, record.allocatedGpuHours, record.busyGpuHours].map(
        (hours) => hours?.toDecimalPlaces(10).toFixed() ?? null,
      ),
    ]),
  ];
}
