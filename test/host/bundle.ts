import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createHash } from "node:crypto";
import path from "node:path";
import { build } from "esbuild";
import { ROOT } from "../support/files";

const UNIVER_ENTRY = path.join(__dirname, "grid/univer.ts");
const CACHE = path.join(ROOT, ".cache/host");

/** The folder that holds univer.js and univer.css. They take seconds to build, so they are kept. */
export async function univerFolder() {
  const hash = createHash("sha256").update(readFileSync(UNIVER_ENTRY));
  hash.update(readFileSync(path.join(ROOT, "package-lock.json")));
  const folder = path.join(CACHE, hash.digest("hex").slice(0, 12));
  if (existsSync(folder)) return folder;

  mkdirSync(CACHE, { recursive: true });
  const outdir = mkdtempSync(path.join(CACHE, "building-"));
  await build({ entryPoints: [UNIVER_ENTRY], outdir, bundle: true, minify: true, format: "esm" });
  try {
    renameSync(outdir, folder);
  } catch (error) {
    // Another suite may have finished the same build first.
    if (!existsSync(folder)) throw error;
    rmSync(outdir, { recursive: true });
  }
  return folder;
}

export async function hostScript() {
  const { outputFiles } = await build({
    entryPoints: [path.join(__dirname, "page/main.ts")],
    bundle: true,
    format: "esm",
    write: false,
    keepNames: true,
    plugins: [
      {
        name: "univer-apart",
        setup: (bundler) =>
          bundler.onResolve({ filter: /\/univer$/ }, () => ({ path: "./univer.js", external: true })),
      },
    ],
  });
  return outputFiles[0].text;
}
