import { BadInput } from "../../engine/problems";
import { type Cell, quoted, type Row } from "../../tables/cells";
import { headerKey } from "../../tables/headers";
import { describeNumberFault, numberStyleOf, readNumber } from "../../tables/numbers";
import { NVIDIA_SMI_COMMAND } from "./commands";

/** For each field, what its header's key may be, the most exact first. Wrapper scripts write their own headers. */
const HEADERS = {
  time: [
    /^timestamp/,
    /^(date|wall|sample|log|unix|epoch|iso|utc|local)?time(stamp)?(utc|iso|s|ms)?$/,
    /^(ts|epoch|unix|date)(utc|s|ms|seconds)?$/,
  ],
  utilization: [
    /^utili[sz]ationgpu%?$/,
    /^(?!.*(mem|enc|dec|power))(?=.*gpu).*util/,
    /^(util(i[sz]ation)?|gpu(usage|load))(%|pct|percent)?$/,
  ],
  memory: [
    /^memoryused([kmg]i?b)?$/,
    /^(?!.*(%|pct|percent|cpu|host|sys|protected))(?=.*(mem|vram|fb)).*used/,
  ],
  uuid: [/^(gpu)?uuid$/],
  index: [/^(gpu|device)?(index|idx)$/, /^(gpu|device)(id|no|num|number)$/, /busid$/, /^(gpu|device)$/],
  host: [/^(resource|instance)(id)?$/, /^(host|node|machine|server)(name)?$/],
};

export type Columns = Partial<Record<keyof typeof HEADERS, number>>;

function candidates(keys: string[], patterns: RegExp[]): number[] {
  const matches = patterns.map((pattern) => keys.flatMap((key, index) => (pattern.test(key) ? [index] : [])));
  return matches.find((indexes) => indexes.length > 0) ?? [];
}

function findColumns(keys: string[]): Columns {
  return Object.fromEntries(
    Object.entries(HEADERS).map(([field, patterns]) => [field, candidates(keys, patterns)[0]]),
  );
}

export function isSampleHeader(row: Row): boolean {
  const keys = row.map(headerKey);
  const { utilization, time, memory } = findColumns(keys);
  // A typed Activity table and a table of runs can have a utilisation column too.
  if (utilization === undefined || keys.some((key) => /^month$|allocated.*hours|cost|price/.test(key))) {
    return false;
  }
  return time !== undefined || memory !== undefined || /^utilizationgpu/.test(keys[utilization] ?? "");
}

export function sampleColumns(header: Row): Columns & { time: number; utilization: number; day?: number } {
  const keys = header.map(headerKey);
  const { time, ...columns } = findColumns(keys);
  const [utilization = 0, rival] = candidates(keys, HEADERS.utilization);
  if (time === undefined) {
    throw new BadInput(
      `The log has no timestamp column, so its samples cover no known time. Record it with: ${NVIDIA_SMI_COMMAND}`,
    );
  }
  if (rival !== undefined) {
    throw new BadInput(
      `Both ${quoted(header[utilization])} and ${quoted(header[rival])} could be the GPU's utilisation: keep one such column, with a row for each GPU.`,
    );
  }
  const day = keys[time] === "time" && keys.includes("date") ? keys.indexOf("date") : undefined;
  return { ...columns, time, utilization, day };
}

const NOT_REPORTED = /^(\[.*\]|#?n\/?a|nan|null|none|err!|-|)$/i;
const MIB_PER_UNIT: Record<string, number> = {
  bytes: 2 ** -20,
  kib: 2 ** -10,
  kb: 2 ** -10,
  // Scripts that say MB or GB pass on nvidia-smi's binary units.
  mib: 1,
  mb: 1,
  gib: 2 ** 10,
  gb: 2 ** 10,
};
const UNIT_AT_END = /(%|[kmg]i?b|bytes)$/i;
const REMEMBERED_READINGS = 100_000;

/** Reads a column of readings such as "85 %" or "1024 MiB", in percent or MiB; null where there is none. */
export function readingsOf(
  header: Cell | undefined,
  separator?: string,
): (cell: Cell | undefined, row: number) => number | null {
  const headerUnit = UNIT_AT_END.exec(headerKey(header))?.[0] ?? "";
  const known = new Map<Cell | undefined, number | null>();

  function read(cell: Cell | undefined, row: number): number | null {
    const text = String(cell ?? "").trim();
    if (NOT_REPORTED.test(text)) return null;
    const unit = UNIT_AT_END.exec(text)?.[0].toLowerCase() ?? headerUnit;
    const digits = text.replace(UNIT_AT_END, "");
    // Between commas, "20,480" groups thousands. Elsewhere it is in doubt, and so is "20.480" between semicolons.
    const grouped = separator === "," && /,\d{3} ?$/.test(digits);
    const value = readNumber(digits, grouped ? "point" : numberStyleOf([], separator));
    if (typeof value === "string") {
      throw new BadInput(`Row ${row}: ${quoted(header)} ${describeNumberFault(value, cell)}.`);
    }
    return value.toNumber() * (MIB_PER_UNIT[unit] ?? 1);
  }

  return (cell, row) => {
    let value = known.get(cell);
    if (value === undefined) {
      value = read(cell, row);
      if (known.size < REMEMBERED_READINGS) known.set(cell, value);
    }
    return value;
  };
}
