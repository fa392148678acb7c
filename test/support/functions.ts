import { calculate } from "../../src/functions/calculate";

export const spill = calculate;

export const one = (name: string, ...args: unknown[]) => spill(name, ...args)[0][0];

export const errorWith = (error: "#VALUE!" | "#N/A", words: string | RegExp) => ({
  error,
  message: typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words),
});
