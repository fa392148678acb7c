import type { Command } from "commander";

export function addSite(program: Command): void {
  program.command("site");
}
