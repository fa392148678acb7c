import {
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { LIMITS } from "../../engine/limits";
import { BadInput } from "../../engine/problems";
import type { Cell } from "../cells";
import type { RowBatch } from "./batch";
import { damaged, requireColumns, requireRowFits } from "./size";

const CELLS_PER_READ = 2_000_000;
const ROWS_PER_BATCH = 2_000;
const utf8 = new TextDecoder();

interface Column {
  path: string[];
  /** The scale of each decimal within the column, by field name. */
  scales: Map<string, number>;
}

/** Also takes the decimal type out of the schema: hyparquet would turn such values into doubles. */
function takeScales(
  { element, children }: SchemaTree,
  scales = new Map<string, number>(),
): Map<string, number> {
  const logical = element.logical_type?.type === "DECIMAL" ? element.logical_type : undefined;
  if (logical || element.converted_type === "DECIMAL") {
    scales.set(element.name, logical?.scale ?? element.scale ?? 0);
    element.logical_type = element.converted_type = undefined;
  }
  for (const child of children) takeScales(child, scales);
  return scales;
}

/** A record's fields become columns such as "sku.description". A list or map stays one column, of JSON. */
function columnsOf(node: SchemaTree): Column[] {
  const { converted_type, logical_type, repetition_type } = node.element;
  const isRecord =
    node.children.length > 0 && !converted_type && !logical_type && repetition_type !== "REPEATED";
  return isRecord ? node.children.flatMap(columnsOf) : [{ path: node.path, scales: takeScales(node) }];
}

function decimalText(value: Uint8Array | bigint | number, scale: number): string {
  const units =
    typeof value === "object"
      ? BigInt.asIntN(
          value.length * 8,
          value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
        )
      : BigInt(value);
  const digits = (units < 0n ? -units : units).toString().padStart(scale + 1, "0");
  return `${units < 0n ? "-" : ""}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** Numbers become text, which keeps the digits that a CSV of the same export would have. */
function plainOf(value: unknown, scale: number | undefined): unknown {
  if (value === null || value === undefined) return null;
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  const isBytes = ArrayBuffer.isView(value);
  if (scale !== undefined && (isNumeric || isBytes)) return decimalText(value as Uint8Array, scale);
  if (isNumeric) return String(value);
  if (isBytes) return utf8.decode(value);
  return value instanceof Date ? value.toISOString() : value;
}

function cellOf(record: Record<string, unknown>, { path, scales }: Column): Cell {
  const value = path.reduce<unknown>((parent, name) => (parent as typeof record | null)?.[name], record);
  const plain = plainOf(value, scales.get(path.at(-1) ?? ""));
  if (typeof plain !== "object" || plain === null) return plain as Cell;
  return JSON.stringify(plain, (name, inner) => plainOf(inner, scales.get(name)));
}

function requireGroupsFit({ row_groups }: FileMetaData): void {
  for (const { columns, num_rows } of row_groups) {
    const bytes = columns.reduce(
      (sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0),
      0,
    );
    if (bytes > LIMITS.parquetGroupBytes) {
      throw new BadInput(
        `A row group of the Parquet file unpacks to over the limit of ${LIMITS.parquetGroupBytes / 2 ** 20} MiB: write it with smaller row groups.`,
      );
    }
    // A run of one value packs to a few bytes, however long it is.
    if (
      [num_rows, ...columns.map(({ meta_data }) => meta_data?.num_values ?? 0)].some(
        (count) => count > LIMITS.wholeFileCells,
      )
    ) {
      throw new BadInput(
        `A row group of the Parquet file is over the limit of ${LIMITS.wholeFileCells} values in a column: write it with smaller row groups.`,
      );
    }
  }
}

async function* batches(blob: Blob): AsyncGenerator<RowBatch> {
  const file = {
    byteLength: blob.size,
    slice: async (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  requireGroupsFit(metadata);
  const columns = parquetSchema(metadata).children.flatMap(columnsOf);
  requireColumns(columns.length, 1);
  yield { rows: [columns.map(({ path }) => path.join("."))], bytesRead: 0 };
  let rowsRead = 0;
  for (const group of metadata.row_groups) {
    const groupEnd = rowsRead + Number(group.num_rows);
    while (rowsRead < groupEnd) {
      const rowEnd = Math.min(groupEnd, rowsRead + Math.ceil(CELLS_PER_READ / columns.length));
      const records = await parquetReadObjects({
        file,
        metadata,
        compressors,
        utf8: false,
        rowStart: rowsRead,
        rowEnd,
      });
      if (records.length !== rowEnd - rowsRead) throw new Error("rows are missing");
      for (let first = 0; first < records.length; first += ROWS_PER_BATCH) {
        const rows = records
          .slice(first, first + ROWS_PER_BATCH)
          .map((record) => columns.map((column) => cellOf(record, column)));
        for (const row of rows) requireRowFits(row, ++rowsRead + 1);
        yield { rows, bytesRead: (blob.size * rowsRead) / Number(metadata.num_rows) };
      }
    }
  }
}

/** Streams a Parquet file as a header and rows, with every digit of its decimals. */
export async function* parquetRows(blob: Blob): AsyncGenerator<RowBatch> {
  try {
    yield* batches(blob);
  } catch (error) {
    throw damaged("Parquet file", error);
  }
}
