import { ok } from "node:assert/strict";
import { createRequire } from "node:module";
import type * as Engine from "../../src";

/** What ships, rather than the source as tsx translates it. */
export const { calculate }: typeof Engine = createRequire(__filename)("../../dist/engine");

/** For an answer that is checked against one worked out in doubles. */
export function requireClose(given: unknown, right: unknown) {
  const isClose = typeof given === "number" && Math.abs(given / Number(right) - 1) < 1e-9;
  ok(isClose, `The answer is ${JSON.stringify(given)}, not ${right}`);
}
