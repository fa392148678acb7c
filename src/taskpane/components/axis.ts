interface Axis {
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

const LOG_MARGIN = 0.1;

/** For values above 0 that span several powers of ten. */
export function logAxis(values: number[]): Axis {
  const low = Math.log10(Math.min(...values)) - LOG_MARGIN;
  const span = Math.log10(Math.max(...values)) + LOG_MARGIN - low;
  const place = (value: number): number => (Math.log10(value) - low) / span;
  const multiples = span < 0.7 ? [1, 1.5, 2, 3, 5, 7] : span < 2 ? [1, 2, 5] : [1];
  const stride = Math.ceil(span / MOST_INTERVALS);
  const ticks = Array.from(
    { length: MOST_INTERVALS + 2 },
    (_, index) => 10 ** (Math.floor(low) + index * stride),
  )
    .flatMap((power) => multiples.map((multiple) => multiple * power))
    .filter((tick) => place(tick) >= 0 && place(tick) <= 1);
  return { ticks, place };
}
