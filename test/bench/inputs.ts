import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../support/files";
import { writeBill } from "./bill";

export const MILLION = 1_000_000;
/** With these, a million hourly rows are just under a month. */
const RESOURCES = 1_500;
const GENERATOR = ["bill.ts", "estate.ts", "random.ts"].map((name) =>
  readFileSync(path.join(__dirname, name)),
);
const VERSION = createHash("sha256").update(Buffer.concat(GENERATOR)).digest("hex");

export function cachePath(name: string) {
  mkdirSync(path.join(ROOT, ".cache/bench"), { recursive: true });
  return path.join(ROOT, ".cache/bench", name);
}

export type Bill = ReturnType<typeof writeBill> & { file: string };

/** A bill and its right answers, written again only when the generator has changed. */
export function billOf(rows: number, resources = RESOURCES): Bill {
  const [file, answers] = ["csv", "json"].map((kind) => cachePath(`bill-${rows}-${resources}.${kind}`));
  const kept = () => JSON.parse(readFileSync(answers, "utf8"));
  if (![file, answers].every(existsSync) || kept().version !== VERSION) {
    writeFileSync(answers, JSON.stringify({ version: VERSION, ...writeBill(file, rows, resources) }));
  }
  return { ...kept(), file };
}
