import type { Decimal } from "./decimal";
import { NoAnswer } from "./problems";
import { MILLION, SECONDS_PER_HOUR } from "./units";

export interface Serving {
  hourlyCost: Decimal;
  tokensPerSecond: Decimal;
  utilization: Decimal;
  overhead: Decimal;
}

/** Per million output tokens. */
export function tokenCost({ hourlyCost, tokensPerSecond, utilization, overhead }: Serving): Decimal {
  const tokensPerHour = tokensPerSecond.times(utilization).times(SECONDS_PER_HOUR);
  if (tokensPerHour.isZero()) {
    const cause = tokensPerSecond.isZero() ? "tokensPerSecond" : "utilization";
    throw new NoAnswer(`${cause} is 0 or blank, so no tokens are made: enter a value above 0.`);
  }
  return hourlyCost.times(overhead).times(MILLION).div(tokensPerHour);
}
