import { Decimal } from "../decimal";

/** The normal quantile for 95%. */
const Z = new Decimal("1.959963984540054");
const Z_SQUARED = Z.times(Z);

/** The 95% Wilson interval of the pass rate, as the fewest and most accepted outputs to expect of these attempts. */
export function acceptedBounds(accepted: Decimal, attempts: Decimal): [fewest: Decimal, most: Decimal] {
  const centre = accepted.times(2).plus(Z_SQUARED).times(attempts);
  const spread = attempts
    .times(Z_SQUARED)
    .plus(accepted.times(attempts.minus(accepted)).times(4))
    .times(attempts)
    .sqrt()
    .times(Z);
  const divisor = attempts.plus(Z_SQUARED).times(2);
  return [centre.minus(spread).div(divisor), centre.plus(spread).div(divisor)];
}
