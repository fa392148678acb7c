import type { Command } from "commander";

export function addReview(program: Command): void {
  program.command("review");
}
