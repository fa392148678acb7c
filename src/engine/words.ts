/** Counts, lists and figures for sentences, the same in every locale. */
import type { Decimal } from "./decimal";

export const NOT_MEASURED = "not measured";

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "1,234.50". */
export function withCommas(value: Decimal, decimals = 0): string {
  const [whole = "", fraction] = value.toDecimalPlaces(decimals).toFixed(decimals).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

export function percent(share: Decimal): string {
  return `${withCommas(share.times(100))}%`;
}

/** At most `most` of the items, then "and 4 more" for the rest. */
export function firstFew(items: string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
}

/** "a, b, c and 4 more". */
export function someOf(names: string[]): string {
  const shown = names.slice(0, 3).join(", ");
  return names.length > 3 ? `${shown} and ${names.length - 3} more` : shown;
}

export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
