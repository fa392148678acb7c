import { inExcel } from "./run";

/** Calls `onChange`, maybe several times, when the sheet is edited, sorted or recalculated. Returns how to stop. */
export function watchSheet(sheet: string, onChange: () => void): Promise<() => void> {
  return inExcel(async (context) => {
    let watching = true;
    const notify = async (): Promise<void> => {
      if (watching) onChange();
    };
    const { onChanged, onRowSorted, onCalculated } = context.workbook.worksheets.getItem(sheet);
    const handlers = [onChanged.add(notify), onRowSorted.add(notify), onCalculated.add(notify)];
    await context.sync();
    return () => {
      watching = false;
      for (const handler of handlers) handler.remove();
      // This fails when the sheet has been deleted, and its handlers went with it.
      context.sync().catch(() => undefined);
    };
  });
}
