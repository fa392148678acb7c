import { type Decimal, sum } from "./decimal";
import { BadInput, NoAnswer } from "./problems";
import { MILLION, SECONDS_PER_HOUR } from "./units";
import { unitsToCover } from "./whole-units";

export interface Serving {
  hourlyCost: Decimal;
  tokensPerSecond: Decimal;
  utilization: Decimal;
  overhead: Decimal;
}

/** Per million output tokens. */
export function tokenCost({ hourlyCost, tokensPerSecond, utilization, overhead }: Serving): Decimal {
  const tokensPerHour = tokensPerSecond.times(utilization).times(SECONDS_PER_HOUR);
  if (tokensPerHour.isZero()) {
    const cause = tokensPerSecond.isZero() ? "tokensPerSecond" : "utilization";
    throw new NoAnswer(`${cause} is 0 or blank, so no tokens are made: enter a value above 0.`);
  }
  return hourlyCost.times(overhead).times(MILLION).div(tokensPerHour);
}

interface Query {
  tokenCost: Decimal;
  inputTokens: Decimal;
  outputTokens: Decimal;
  /** How many input tokens cost as much to serve as one output token. */
  prefillRatio: Decimal;
}

export function queryCost({ tokenCost, inputTokens, outputTokens, prefillRatio }: Query): Decimal {
  return tokenCost.times(outputTokens.times(prefillRatio).plus(inputTokens)).div(prefillRatio.times(MILLION));
}

export function throughputPerCost(system: { hourlyCost: Decimal; unitsPerSecond: Decimal }): Decimal {
  if (system.hourlyCost.isZero()) {
    throw new NoAnswer("hourlyCost is 0 or blank, so there is no work per unit of money: enter a price.");
  }
  return system.unitsPerSecond.times(SECONDS_PER_HOUR).div(system.hourlyCost);
}

export interface SystemPrice {
  price: Decimal;
  priceUnit: "chip-hour" | "vm-hour";
  chips: Decimal;
  chipsPerVm: Decimal | undefined;
}

export function systemRate({ price, priceUnit, chips, chipsPerVm }: SystemPrice): Decimal {
  if (priceUnit === "chip-hour") return price.times(chips);
  if (!chipsPerVm?.gt(0)) {
    throw new BadInput(
      "chipsPerVm is missing or 0, and a price per VM-hour needs it: enter the chips in one VM.",
    );
  }
  return price.times(unitsToCover(chips, chipsPerVm));
}

export interface LoadLevel {
  hours: Decimal;
  tokensPerSecond: Decimal;
}

/** Per million output tokens over several load levels, idle time included. */
export function loadCost(hourlyCost: Decimal, levels: LoadLevel[]): Decimal {
  const tokens = sum(levels.map((level) => level.hours.times(level.tokensPerSecond))).times(SECONDS_PER_HOUR);
  if (tokens.isZero()) {
    throw new NoAnswer(
      "No level has both hours and tokensPerSecond above 0, so no tokens are made: add one.",
    );
  }
  return hourlyCost
    .times(sum(levels.map((level) => level.hours)))
    .times(MILLION)
    .div(tokens);
}
