import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import path from "node:path";
import { ROOT } from "./files";

/** Runs the built command line. */
export function cli(args: string[], options: SpawnSyncOptions = {}) {
  return spawnSync(process.execPath, [path.join(ROOT, "dist/cli.js"), ...args], {
    maxBuffer: 2 ** 28,
    ...options,
    encoding: "utf8",
  });
}

export function cliJson(args: string[], options?: SpawnSyncOptions) {
  const { status, stdout, stderr } = cli(args, options);
  if (status !== 0) throw new Error(`Exit ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
