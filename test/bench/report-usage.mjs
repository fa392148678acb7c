// Preloaded into each measured process, to tell the benchmark what it used.
import { writeSync } from "node:fs";

process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
