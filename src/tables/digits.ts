/** Decimal numbers as integers, for work that is too frequent to afford a Decimal. */

/** units / 10^scale, where units is a safe integer. */
export interface Digits {
  units: number;
  scale: number;
}

const CELL_DIGITS = 15;
const MOST_UNITS = 10 ** CELL_DIGITS;
/** The powers of ten that a double holds exactly. */
export const EXACT_POWERS = Array.from({ length: 23 }, (_, scale) => Number(`1e${scale}`));
const powersOfTen: bigint[] = [];

export function powerOfTen(exponent: number): bigint {
  return (powersOfTen[exponent] ??= 10n ** BigInt(exponent));
}

/** The value that readNumber gives for a cell's number; undefined if it is 0, or far from any price or count. */
export function digitsOf(value: number): Digits | undefined {
  const size = Math.abs(value);
  if (!(size >= 1e-8 && size < MOST_UNITS)) return undefined;
  for (let scale = 0; scale < EXACT_POWERS.length; scale++) {
    const power = EXACT_POWERS[scale] as number;
    const scaled = value * power;
    const units = Math.round(scaled);
    if (units / power === value && Math.abs(units) < MOST_UNITS) return { units, scale };
    if (Math.abs(scaled) >= MOST_UNITS / 10) {
      // Rounding the product cannot carry it past a half, but can land it on one.
      if (Math.abs(scaled - units) !== 0.5) return { units, scale };
      return { units: Number(value.toFixed(scale).replace(".", "")), scale };
    }
  }
  return undefined;
}
