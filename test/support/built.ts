import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./files";

/** A JSON file of the built site. */
export const builtJson = (name: string) =>
  JSON.parse(readFileSync(path.join(ROOT, "dist/addin", name), "utf8"));
