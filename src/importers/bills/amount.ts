import { Decimal } from "../../engine/decimal";

/** An exact number that is far cheaper to parse and add than a Decimal: units / 10^scale. */
export interface Amount {
  readonly units: bigint;
  readonly scale: number;
  /** For comparisons that need no exactness. */
  readonly near: number;
}

export const NOTHING: Amount = { units: 0n, scale: 0, near: 0 };

const LONGEST_PLAIN = 50;
const [MINUS, POINT, DIGIT_ZERO] = [45, 46, 48];
const DIVISORS = Array.from({ length: LONGEST_PLAIN }, (_, scale) => 10 ** scale);
const powersOfTen: bigint[] = [];

function fromDigits(text: string): Amount {
  const point = text.indexOf(".");
  const scale = point < 0 ? 0 : text.length - point - 1;
  return { units: BigInt(text.replace(".", "")), scale, near: Number(text) };
}

/** Reads the usual "-12.5"; undefined for any other spelling. */
export function plainAmount(text: string): Amount | undefined {
  const first = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (text.length === first || text.length > LONGEST_PLAIN) return undefined;
  let digits = 0;
  let point = -1;
  for (let index = first; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= DIGIT_ZERO && code <= DIGIT_ZERO + 9) digits = digits * 10 + (code - DIGIT_ZERO);
    else if (code === POINT && point < 0 && index > first) point = index;
    else return undefined;
  }
  if (digits === 0) return NOTHING;
  if (digits > Number.MAX_SAFE_INTEGER) return fromDigits(text);
  const scale = point < 0 ? 0 : text.length - point - 1;
  const signed = first ? -digits : digits;
  return { units: BigInt(signed), scale, near: signed / (DIVISORS[scale] as number) };
}

export function amountOf(value: Decimal): Amount {
  return fromDigits(value.toFixed());
}

export function toDecimal({ units, scale }: Amount): Decimal {
  return new Decimal(`${units}e-${scale}`);
}

function unitsAt({ units, scale }: Amount, wanted: number): bigint {
  return scale === wanted ? units : units * (powersOfTen[wanted - scale] ??= 10n ** BigInt(wanted - scale));
}

export function plus(a: Amount, b: Amount): Amount {
  if (a === NOTHING) return b;
  if (b === NOTHING) return a;
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale, near: a.near + b.near };
}

export function minus(a: Amount, b: Amount): Amount {
  return plus(a, { units: -b.units, scale: b.scale, near: -b.near });
}
