/** Arithmetic in which null is "not measured", and stays so. */
import { type Decimal, sum } from "../engine/decimal";

export type Figure = Decimal | null;

export const NOT_MEASURED = "not measured";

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

/** "1,234.50", the same in every locale. */
export function grouped(value: Decimal, decimals = 0): string {
  const [whole = "", fraction] = value.toDecimalPlaces(decimals).toFixed(decimals).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

export function percent(share: Decimal): string {
  return `${grouped(share.times(100))}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function someOf(names: string[]): string {
  const shown = names.slice(0, 3).join(", ");
  return names.length > 3 ? `${shown} and ${names.length - 3} more` : shown;
}
