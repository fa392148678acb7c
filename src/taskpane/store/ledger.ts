import { addSheets, findTable, readArea, uses1904Dates, type WriteOptions } from "../../excel";
import type { Ledger } from "../../importers/bills/ledger";
import { readStoredLedger } from "../../importers/bills/read-stored";
import { LEDGER_TABLE, ledgerSheets, SOURCES_TABLE } from "../../sheets/ledger";

/** Undefined when the workbook has no ledger. */
export async function loadLedger(): Promise<Ledger | undefined> {
  const [lines, sources] = [await findTable(LEDGER_TABLE), await findTable(SOURCES_TABLE)];
  if (!lines) return undefined;
  const uses1904 = await uses1904Dates();
  return readStoredLedger(await readArea(lines), sources && (await readArea(sources)), { uses1904 });
}

/** Makes this the whole of the workbook's ledger. */
export async function saveLedger(ledger: Ledger, options: WriteOptions = {}): Promise<void> {
  await addSheets(ledgerSheets(ledger), options);
}
