import type { Decimal } from "./decimal";
import { NoAnswer } from "./problems";

interface TwoPeriods {
  priorCost: Decimal;
  priorHours: Decimal;
  priorWork: Decimal;
  cost: Decimal;
  hours: Decimal;
  work: Decimal;
}

export interface CostBridge {
  priorCost: Decimal;
  volume: Decimal;
  efficiency: Decimal;
  priceAndMix: Decimal;
  cost: Decimal;
}

export const BRIDGE_STEPS: [step: keyof CostBridge, label: string][] = [
  ["priorCost", "Prior cost"],
  ["volume", "Volume"],
  ["efficiency", "Efficiency"],
  ["priceAndMix", "Price and mix"],
  ["cost", "Cost"],
];

/** Splits a change in cost into more work, more hours per unit of work, and dearer hours. */
export function costBridge({ priorCost, priorHours, priorWork, cost, hours, work }: TwoPeriods): CostBridge {
  if (priorWork.isZero() || priorHours.isZero()) {
    const cause = priorWork.isZero() ? "priorWork" : "priorHours";
    throw new NoAnswer(`${cause} is 0 or blank, so there is no rate to compare with: enter a value above 0.`);
  }
  const extraHours = hours.times(priorWork).minus(work.times(priorHours));
  return {
    priorCost,
    volume: work.minus(priorWork).times(priorCost).div(priorWork),
    efficiency: extraHours.times(priorCost).div(priorWork.times(priorHours)),
    // The rest, in a form that is exactly 0 when the price of an hour has not moved.
    priceAndMix: cost.times(priorHours).minus(hours.times(priorCost)).div(priorHours),
    cost,
  };
}
