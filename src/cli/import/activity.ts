import type { Decimal } from "../../engine/decimal";
import { addKnown } from "../../importers/activity/combine";
import { counted } from "../../importers/activity/log";
import { readActivityFiles, recognisesActivityLog } from "../../importers/activity/read";
import { activityTable } from "../../importers/activity/table";
import { aligned } from "../print";
import { ACTIVITY_FLAGS, type ActivityFlags, activityOptions } from "./activity-flags";
import type { ImportKind } from "./kind";

const HOURS = ["measuredGpuHours", "allocatedGpuHours", "busyGpuHours"] as const;

function forJson(hours: Decimal | null): string | null {
  return hours?.toDecimalPlaces(10).toFixed() ?? null;
}

export const activityImport: ImportKind<ActivityFlags> = {
  options: ACTIVITY_FLAGS,
  recognises: recognisesActivityLog,
  async read(files, flags) {
    const { format, rows, records, warnings } = await readActivityFiles(files, activityOptions(flags));
    const totals = HOURS.map((key) => [
      key,
      forJson(records.map((record) => record[key]).reduce(addKnown, null)),
    ]);
    const lines = records.map((record) => [
      record.resources.join("; ") || (record.owned ? "owned cluster" : `not named (${record.source})`),
      record.month,
      ...HOURS.map((key) => record[key]?.toFixed(2) ?? "not measured"),
    ]);
    const unnamed = records.some(({ resources, owned }) => resources.length === 0 && !owned);
    return {
      json: { kind: "activity", format, rows, ...(Object.fromEntries(totals) as object), warnings },
      lines: [
        `Activity (${format}), ${counted(rows, "row")}, in GPU-hours:`,
        ...aligned([["Resource", "Month", "Measured", "Allocated", "Busy"], ...lines]),
        ...(unnamed ? ["To match a log with the bill, name its machines with --machine."] : []),
      ],
      table: () => activityTable(records),
    };
  },
};
