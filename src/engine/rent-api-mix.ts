import { cheapestUnits, loadServed, peakOf } from "./base-load";
import { type Decimal, ONE, sum, ZERO } from "./decimal";
import { workingCapacity } from "./fleet";
import { unitsToCover } from "./whole-units";

export interface HourlyDemand {
  hourlyDemandMillions: Decimal[];
  hourlyCost: Decimal;
  tokensPerSecond: Decimal;
  usableFraction: Decimal;
  apiUnitCost: Decimal;
  variableCost: Decimal;
}

interface Mix {
  option: "API only" | "Fleet for the peak" | "Best mix";
  replicas: Decimal;
  rentalCost: Decimal;
  apiCost: Decimal;
  totalCost: Decimal;
  /** By the replicas; null where there is no demand. */
  shareServed: Decimal | null;
}

export function rentApiMix(demand: HourlyDemand): [apiOnly: Mix, peak: Mix, best: Mix] {
  const { hourlyDemandMillions: load, hourlyCost, apiUnitCost, variableCost } = demand;
  const unitSize = workingCapacity({ ...demand, hours: ONE });
  const total = sum(load);
  const mix = (option: Mix["option"], replicas: Decimal): Mix => {
    const served = loadServed(load, replicas.times(unitSize));
    const rentalCost = replicas.times(hourlyCost).times(load.length).plus(served.times(variableCost));
    const apiCost = total.minus(served).times(apiUnitCost);
    const shareServed = total.isZero() ? null : served.div(total);
    return { option, replicas, rentalCost, apiCost, totalCost: rentalCost.plus(apiCost), shareServed };
  };
  const saving = apiUnitCost.minus(variableCost);
  return [
    mix("API only", ZERO),
    mix("Fleet for the peak", unitsToCover(peakOf(load), unitSize)),
    mix("Best mix", cheapestUnits({ load, unitSize, unitHourlyCost: hourlyCost, saving })),
  ];
}
