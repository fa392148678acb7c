/** A passing sheet on which cells wait until one request copies them to their place. */
import type { Plain } from "../sheets/plan";
import { rangeOn } from "./areas";
import { rowRuns } from "./blocks";
import { freeNames } from "./names";
import { inExcel } from "./run";
import { asEntry, requestsOf, type WriteOptions } from "./write";

const NAME = "Import in progress";
/** In A1. It tells a sheet that a closed pane left behind from a user's sheet of the same name. */
const MARK = "GPU Economics uses this sheet while it imports. If no import is running, you can delete it.";
const PIECES_PER_REQUEST = 500;

/** Rows by their index on the staging sheet, from 1, and the column at which they start. */
export interface StagedRows {
  column: number;
  rows: Map<number, Plain[]>;
}

export function removeStagingSheets(): Promise<void> {
  return inExcel(async (context) => {
    const sheets = context.workbook.worksheets.load("items/name");
    await context.sync();
    const named = sheets.items
      .filter(({ name }) => name.startsWith(NAME))
      .map((sheet) => ({ sheet, corner: sheet.getRange("A1").load("values") }));
    await context.sync();
    for (const { sheet, corner } of named) if (corner.values[0]?.[0] === MARK) sheet.delete();
  });
}

/** Returns the new sheet's name. */
export async function stage(staged: StagedRows[], { signal, onProgress }: WriteOptions): Promise<string> {
  const pieces = staged.flatMap(({ column, rows }) =>
    rowRuns([...rows.keys()]).flatMap((run) => {
      const entries = Array.from(
        { length: run.rows },
        (_, down) => rows.get(run.row + down)?.map(asEntry) ?? [],
      );
      return [...requestsOf(entries)].map(([start, values]) => ({
        area: { row: run.row + start, column, rows: values.length, columns: values[0]?.length ?? 0 },
        values,
      }));
    }),
  );
  const [name = NAME] = (await freeNames({ sheets: [NAME], tables: [] })).sheets;
  await inExcel(async (context) => {
    context.workbook.worksheets.add(name).getRange("A1").values = [[MARK]];
  });
  for (const [start, request] of requestsOf(pieces, PIECES_PER_REQUEST)) {
    signal?.throwIfAborted();
    await inExcel(async (context) => {
      const sheet = context.workbook.worksheets.getItem(name);
      for (const { area, values } of request) rangeOn(sheet, area).values = values;
    });
    onProgress?.((start + request.length) / pieces.length);
  }
  return name;
}
