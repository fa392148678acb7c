import { readSetting, writeSetting } from "../../excel";
import type { BillOptions } from "../../importers/bills/options";
import { fromStoredOptions, toStoredOptions } from "../../importers/bills/stored-options";

const KEY = "gpuEconomics.billSettings";

/** What holds for every bill of a workbook. Answers about one bill, such as its currency, are asked afresh. */
export type BillSettings = Pick<BillOptions, "mappings" | "tagKeys" | "gpuTypes" | "gpuCounts">;

function settingsOf({ mappings, tagKeys, gpuTypes, gpuCounts }: BillOptions): BillSettings {
  return { mappings, tagKeys, gpuTypes, gpuCounts };
}

export async function loadBillSettings(): Promise<BillSettings> {
  return settingsOf(fromStoredOptions(await readSetting(KEY)));
}

export function saveBillSettings(options: BillOptions): Promise<void> {
  return writeSetting(KEY, toStoredOptions(settingsOf(options)));
}
