import type { Decimal } from "./decimal";

/** How many whole units of `size` cover `need`. Checked by multiplying, so an exact fit never takes one more. */
export function unitsToCover(need: Decimal, size: Decimal): Decimal {
  const whole = need.divToInt(size);
  return whole.times(size).lt(need) ? whole.plus(1) : whole;
}
