import { openAsBlob } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { BadInput, Problem } from "../engine/problems";

/** A file to read in pieces, as the pane gets one from a picker. "-" is standard input. */
export async function openFile(path: string): Promise<File> {
  try {
    if (path === "-") return new File([await buffer(process.stdin)], "standard input");
    // A pipe has no size and can be read only once.
    const content = (await stat(path)).isFile() ? await openAsBlob(path) : await readFile(path);
    return new File([content], basename(path));
  } catch (error) {
    throw new BadInput(`Cannot read ${path}: ${(error as Error).message}.`);
  }
}

/** Writes a new file, and replaces one that exists only when told to. */
export async function writeOutput(path: string, content: string | Uint8Array, force = false): Promise<void> {
  await writeFile(path, content, { flag: force ? "w" : "wx" }).catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      error.code === "EEXIST"
        ? `${path} exists already: choose another name, or add --force to replace it.`
        : `Cannot write ${path}: ${error.message}.`,
    );
  });
}
