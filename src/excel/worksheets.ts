import { inExcel } from "./run";

export function listSheets(): Promise<string[]> {
  return inExcel(async (context) => {
    const sheets = context.workbook.worksheets.load("items/name");
    await context.sync();
    return sheets.items.map(({ name }) => name);
  });
}

export function activeSheet(): Promise<string> {
  return inExcel(async (context) => {
    const sheet = context.workbook.worksheets.getActiveWorksheet().load("name");
    await context.sync();
    return sheet.name;
  });
}

export function activateSheet(name: string): Promise<void> {
  return inExcel(async (context) => context.workbook.worksheets.getItem(name).activate());
}

/** Does nothing when there is no such sheet. Excel cannot undo it. */
export function removeSheet(name: string): Promise<void> {
  return inExcel(async (context) => {
    const sheet = context.workbook.worksheets.getItemOrNullObject(name);
    await context.sync();
    if (!sheet.isNullObject) sheet.delete();
  });
}
