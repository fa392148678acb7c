import type { Command } from "commander";

export function addCompute(program: Command): void {
  program.command("compute");
}
