import fc from "fast-check";

const written = (units: bigint, exponent: number) => Number(`${units}e${exponent}`);
const units = (digits: number) => fc.noBias(fc.bigInt(1n, 10n ** BigInt(digits)));

/** Positive numbers as a sheet holds them: typed, computed, and on the edge of rounding to 15 digits. */
export const sheetNumber = fc.oneof(
  fc.tuple(units(5), fc.integer({ min: -7, max: 1 })).map((parts) => written(...parts)),
  fc.tuple(units(17), fc.integer({ min: -26, max: 0 })).map((parts) => written(...parts)),
  fc.tuple(units(15), fc.integer({ min: -22, max: -1 })).map(([u, e]) => written(u * 10n + 5n, e)),
  fc
    .tuple(fc.bigInt(-99n, 99n), fc.integer({ min: -25, max: -2 }))
    .map(([off, exponent]) => written(10n ** 17n + off * 5n, exponent)),
);
