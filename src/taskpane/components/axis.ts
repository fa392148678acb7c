export interface Axis {
  ticks: number[];
  /** Where a value lies along the axis, from 0 to 1. */
  place(value: number): number;
}

const MOST_INTERVALS = 5;

/** From 0, in round steps. `exact` ends it at the largest value instead of the next step. */
export function linearAxis(values: number[], exact = false): Axis {
  const largest = Math.max(0, ...values) || 1;
  const power = 10 ** Math.floor(Math.log10(largest / MOST_INTERVALS));
  const step = power * ([1, 2, 2.5, 5].find((size) => size * power * MOST_INTERVALS >= largest) ?? 10);
  const end = exact ? largest : step * Math.ceil(largest / step);
  return {
    ticks: Array.from({ length: Math.floor(end / step + 1e-9) + 1 }, (_, index) => index * step),
    place: (value) => value / end,
  };
}

/** Between powers of ten, for values above 0 that span several. */
export function logAxis(values: number[]): Axis {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const powers = Math.max(1, Math.ceil(Math.log10(Math.max(...values))) - low);
  const stride = Math.ceil(powers / MOST_INTERVALS);
  return {
    ticks: Array.from(
      { length: Math.floor(powers / stride) + 1 },
      (_, index) => 10 ** (low + index * stride),
    ),
    place: (value) => (Math.log10(value) - low) / powers,
  };
}
