import { LIMITS } from "../../engine/limits";
import { BadInput } from "../../engine/problems";
import type { RowBatch } from "./batch";
import { delimitedRows } from "./delimited";
import { kindOf } from "./kind";
import { decodeText } from "./text";

/** Streams the rows of any table file. */
export async function* readRows(file: Blob): AsyncGenerator<RowBatch> {
  const kind = await kindOf(file);
  if (kind === "xlsx") {
    const { xlsxRows } = await import("./xlsx");
    yield { rows: await xlsxRows(file) };
    return;
  }
  const bytes = kind === "gzip" ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  yield* delimitedRows(decodeText(bytes));
}

/** All of a file that is small enough to hold. */
export async function readAllRows(file: Blob): Promise<RowBatch> {
  const all: RowBatch = { rows: [] };
  let cells = 0;
  for await (const { rows, separator } of readRows(file)) {
    all.separator = separator;
    for (const row of rows) {
      all.rows.push(row);
      cells += row.length;
    }
    if (cells > LIMITS.wholeFileCells) {
      throw new BadInput(
        `The file is over the limit of ${LIMITS.wholeFileCells} cells for a table that is read whole.`,
      );
    }
  }
  return all;
}
