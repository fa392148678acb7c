import { Decimal, ONE } from "../engine/decimal";

/** Takes a header's unit as headerKey writes it; gives the factor to the wanted unit, or undefined to refuse it. */
export type UnitReader = (unit: string) => Decimal | undefined;

function unitsOf(spellingsByFactor: Record<string, string>): UnitReader {
  const factors = new Map(
    Object.entries(spellingsByFactor).flatMap(([factor, spellings]) =>
      spellings.split(" ").map((spelling) => [spelling, new Decimal(factor)] as const),
    ),
  );
  return (unit) => factors.get(unit) ?? factors.get(unit.replace(/^in/, ""));
}

export const toSeconds = unitsOf({
  "0.001": "ms msec millis millisecond milliseconds",
  "1": "s sec secs second seconds",
  "60": "min mins minute minutes",
  "3600": "h hr hrs hour hours",
});

export const toMilliseconds: UnitReader = (unit) => toSeconds(unit)?.times(1000);

export const toGigabytes = unitsOf({
  "0.001": "mb megabytes",
  "0.001048576": "mib",
  "1": "gb gigabytes",
  "1.073741824": "gib",
  "1000": "tb",
  "1099.511627776": "tib",
});

export const asCount = unitsOf({ "1": "n no count number total" });

const CURRENCY = /^(?:in)?([a-z]{0,2}\p{Sc}|usd|eur|gbp|inr|jpy|cny|cad|aud|chf|nok|sek|dkk|pln|brl|sgd)/u;

/** The currency that a header's unit names, such as "$" or "EUR". */
export function currencyInUnit(unit: string): string | undefined {
  return CURRENCY.exec(unit)?.[1]?.toUpperCase();
}

export const asMoney: UnitReader = (unit) => (unit.replace(CURRENCY, "") === "" ? ONE : undefined);

/** Money per hour, from a header such as "($)", "(EUR/h)" or "per minute". */
export const toMoneyPerHour: UnitReader = (unit) => {
  const [, period = "", after = ""] =
    /^(?:per)?(h(?:ours?|rs?)?|min(?:ute)?|s(?:ec(?:ond)?)?)(.*)$/.exec(unit.replace(CURRENCY, "")) ?? [];
  const seconds = asMoney(after) && toSeconds(period);
  return seconds ? new Decimal(3600).div(seconds) : asMoney(unit);
};

const OTHER_UNITS =
  /^(?:in|per)?(%|pct|percent|k|thousands?|millions?|cents?|ns|us|μs|days?|weeks?|months?|years?|kb|kib|bytes)$/;

/** Whether this is a unit of any kind, and so must never be ignored. */
export function isUnit(unit: string): boolean {
  return (
    OTHER_UNITS.test(unit) ||
    [toSeconds, toGigabytes, toMoneyPerHour].some((read) => unit !== "" && read(unit))
  );
}
