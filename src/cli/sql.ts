import type { Command } from "commander";

export function addSql(program: Command): void {
  program.command("sql");
}
