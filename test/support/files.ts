import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const ROOT = path.resolve(__dirname, "../..");

export const fixturePath = (name: string) => path.join(ROOT, "test/fixtures", name);
export const fixtureText = (name: string) => readFileSync(fixturePath(name), "utf8");
export const fixtureJson = (name: string) => JSON.parse(fixtureText(name));

/** A file of the outside folder that the corpus suite checks. */
export function corpusPath(name: string) {
  if (!process.env.CORPUS_DIR) throw new Error("Set CORPUS_DIR to the folder of outside files.");
  return path.resolve(process.env.CORPUS_DIR, name);
}

/** A folder that is removed after the suite. Call it outside any test. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "gpu-economics-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return {
    path: (name = "") => path.join(folder, name),
    write(name: string, content: string | Uint8Array) {
      writeFileSync(path.join(folder, name), content);
      return path.join(folder, name);
    },
  };
}
