/** Arithmetic in which null is "not measured", and stays so. */
import { type Decimal, sum } from "../engine/decimal";

export type Figure = Decimal | null;

export function ratio(part: Figure, whole: Figure): Figure {
  return part && whole && !whole.isZero() ? part.div(whole) : null;
}

export function difference(figure: Figure, other: Figure): Figure {
  return figure && other && figure.minus(other);
}

/** The change as a share of the earlier figure. */
export function growth(figure: Figure, earlier: Figure): Figure {
  return ratio(difference(figure, earlier), earlier);
}

/** Unknown if any part is. */
export function sumOfAll(figures: Figure[]): Figure {
  return figures.includes(null) ? null : sum(figures as Decimal[]);
}

/** Unknown only if every part is. */
export function sumOfKnown(figures: Figure[]): Figure {
  const known = figures.filter((figure) => figure !== null);
  return known.length > 0 ? sum(known) : null;
}
