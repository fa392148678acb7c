import { type Decimal, ONE } from "./decimal";
import { BadInput } from "./problems";
import { MILLION } from "./units";

/** Per million tokens. */
export interface ApiPrices {
  inputRate: Decimal;
  outputRate: Decimal;
  cacheShare: Decimal;
  cacheRate: Decimal | undefined;
}

function blendedInputRate({ inputRate, cacheShare, cacheRate }: ApiPrices): Decimal {
  if (cacheShare.isZero()) return inputRate;
  if (!cacheRate) {
    throw new BadInput(
      "cacheRate is missing, and a cacheShare above 0 needs it: enter the price per million cached input tokens.",
    );
  }
  return ONE.minus(cacheShare).times(inputRate).plus(cacheShare.times(cacheRate));
}

export function apiCost(call: ApiPrices & { inputTokens: Decimal; outputTokens: Decimal }): Decimal {
  return call.inputTokens
    .times(blendedInputRate(call))
    .plus(call.outputTokens.times(call.outputRate))
    .div(MILLION);
}

/** Per million output tokens, with the input that comes with them. */
export function apiUnitCost(mix: ApiPrices & { inputRatio: Decimal }): Decimal {
  return mix.inputRatio.times(blendedInputRate(mix)).plus(mix.outputRate);
}
