import Papa from "papaparse";
import { LIMITS } from "../../engine/limits";
import { BadInput } from "../../engine/problems";
import { type Dialect, dialectOf } from "../csv";
import type { RowBatch } from "./batch";

const HEAD_CHARACTERS = 65_536;

/** Streams delimited text. The separator is decided once, from the start of the file. */
export async function* delimitedRows(chunks: AsyncIterable<string>): AsyncGenerator<RowBatch> {
  let dialect: Dialect | undefined;
  let pending = "";
  let rowsRead = 0;

  function parsePending(isLast: boolean): RowBatch {
    dialect ??= dialectOf(pending);
    const { data, errors, meta } = new Papa.Parser(dialect).parse(pending, 0, !isLast) as Papa.ParseResult<
      string[]
    >;
    const broken = errors.find(({ row = 0 }) => row < data.length);
    if (broken) {
      throw new BadInput(
        `Row ${rowsRead + (broken.row ?? 0) + 1} has a quote that is not closed properly: mend it, or export the file again.`,
      );
    }
    pending = pending.slice(meta.cursor);
    rowsRead += data.length;
    for (const row of data) {
      const last = row[row.length - 1];
      if (last?.endsWith("\r")) row[row.length - 1] = last.slice(0, -1);
    }
    return { rows: data, separator: dialect.delimiter };
  }

  for await (const chunk of chunks) {
    pending += chunk;
    if (dialect || pending.length >= HEAD_CHARACTERS) yield parsePending(false);
    if (pending.length > LIMITS.lineCharacters) {
      throw new BadInput(
        `Row ${rowsRead + 1} is over the limit of ${LIMITS.lineCharacters} characters: look for a quote that is never closed.`,
      );
    }
  }
  pending = pending.replace(/\r?\n$|\r$/, "");
  if (pending !== "") yield parsePending(true);
}
