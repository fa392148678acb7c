import { FUNCTIONS } from "../../src/functions";

/** Calls a function as a cell does: a single value arrives as a range of one cell, and null is omitted. */
export function spill(name: string, ...args: unknown[]) {
  return FUNCTIONS[name](...args.map((arg) => (arg === null || Array.isArray(arg) ? arg : [[arg]])));
}

export const one = (name: string, ...args: unknown[]) => spill(name, ...args)[0][0];

export const errorWith = (error: "#VALUE!" | "#N/A", words: string | RegExp) => ({
  error,
  message: typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words),
});
