import fc from "fast-check";
import { tokenCost } from "../../src/engine/token-cost";
import { SHORTCUTS } from "../../src/functions/shortcuts";
import { eachCell } from "../../src/functions/wrapper";
import { sheetNumber } from "../support/numbers";
import { one } from "../support/functions";

/** Another function object has no shortcut. */
const byEngine = ([hourlyCost, tokensPerSecond, utilization, overhead]: unknown[]) =>
  eachCell({ hourlyCost, tokensPerSecond, utilization, overhead }, (values) => tokenCost(values))[0][0];

test("TOKENCOST's shortcut gives the engine's double to the last bit, and leaves it every error", () => {
  const odd = fc.oneof(fc.double(), fc.constantFrom(0, -1, "2", "30%", "", true, null));
  const usually = (arbitrary) => fc.oneof({ arbitrary, weight: 12 }, { arbitrary: odd, weight: 1 });
  const share = usually(sheetNumber.map((value) => (value > 1 ? 1 / value : value)));
  const overhead = usually(sheetNumber.map((value) => 1 + value));
  let taken = 0;
  fc.assert(
    fc.property(fc.tuple(usually(sheetNumber), usually(sheetNumber), share, overhead), (cells) => {
      if (SHORTCUTS.get(tokenCost)(cells.map((cell) => cell ?? undefined)) !== undefined) taken++;
      expect(one("TOKENCOST", ...cells)).toEqual(byEngine(cells));
    }),
    { seed: 21, numRuns: 8000 },
  );
  expect(taken).toBeGreaterThan(3000);
});

test("a cost exactly between two doubles goes to the even one", () => {
  // 321 × 28059810762433 is 2^53 + 1.
  const cells = [28059810762433, 2500, 1, 321 * 9];
  expect([one("TOKENCOST", ...cells), byEngine(cells)]).toEqual([2 ** 53, 2 ** 53]);
});
