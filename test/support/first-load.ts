import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "./files";

export const MOST_FIRST_LOAD_BYTES = 80_000;

/** The gzipped size of the scripts that the built page names, Microsoft's office.js aside. */
export function firstLoadBytes() {
  const built = (name: string) => readFileSync(path.join(ROOT, "dist/addin", name));
  const scripts = [...String(built("taskpane.html")).matchAll(/<script[^>]* src="?([^"\s>]+)/g)];
  const own = scripts.map(([, address]) => address).filter((address) => !address.startsWith("https:"));
  if (own.length === 0) throw new Error("The page names no script of its own.");
  return own.reduce((bytes, name) => bytes + gzipSync(built(name)).length, 0);
}
