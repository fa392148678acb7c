import type { Command } from "commander";

export function addCalc(program: Command): void {
  program.command("calc");
}
