/** A fleet of rented replicas against an API. Demand and capacity are in million output tokens. */
import { type ApiPrices, apiUnitCost } from "./api-cost";
import { Decimal, inWords } from "./decimal";
import { NoAnswer } from "./problems";
import { MILLION, SECONDS_PER_HOUR } from "./units";
import { unitsToCover } from "./whole-units";

interface Replica {
  hours: Decimal;
  tokensPerSecond: Decimal;
  usableFraction: Decimal;
}

export interface Fleet extends Replica, ApiPrices {
  hourlyCost: Decimal;
  inputRatio: Decimal;
  demandMillions: Decimal;
  minReplicas: Decimal;
  fixedCost: Decimal;
  variableCost: Decimal;
}

export function replicaCapacity({ hours, tokensPerSecond, usableFraction }: Replica): Decimal {
  return tokensPerSecond.times(usableFraction).times(hours).times(SECONDS_PER_HOUR).div(MILLION);
}

/** The capacity of a replica that must serve something. */
export function workingCapacity(replica: Replica): Decimal {
  const cause = (["tokensPerSecond", "usableFraction", "hours"] as const).find((name) =>
    replica[name].isZero(),
  );
  if (cause)
    throw new NoAnswer(`${cause} is 0 or blank, so a replica serves nothing: enter a value above 0.`);
  return replicaCapacity(replica);
}

export function replicaCount(need: {
  demandMillions: Decimal;
  capacityMillions: Decimal;
  minReplicas: Decimal;
}): Decimal {
  if (need.capacityMillions.isZero()) {
    throw new NoAnswer("capacityMillions is 0 or blank, so no fleet is enough: enter a value above 0.");
  }
  return Decimal.max(need.minReplicas, unitsToCover(need.demandMillions, need.capacityMillions));
}

/** What each million saves when it is served by a replica that is paid for anyway. */
export function savingPerMillion(fleet: Fleet): Decimal {
  const unitCost = apiUnitCost(fleet);
  if (unitCost.gt(fleet.variableCost)) return unitCost.minus(fleet.variableCost);
  throw new NoAnswer(
    `Renting never wins: the API's ${inWords(unitCost)} per million is no more than the variableCost of ${inWords(fleet.variableCost)}, so check both.`,
  );
}

/** What a fleet costs before it serves anything. */
export function standingCost(fleet: Fleet, replicas: Decimal): Decimal {
  return replicas.times(fleet.hourlyCost).times(fleet.hours).plus(fleet.fixedCost);
}

/** What a full replica saves, less its own rent. Unless this is above 0, renting never wins. */
export function gainPerReplica(fleet: Fleet): Decimal {
  return savingPerMillion(fleet).times(workingCapacity(fleet)).minus(fleet.hourlyCost.times(fleet.hours));
}

function fleetSize(fleet: Fleet): Decimal {
  return replicaCount({ ...fleet, capacityMillions: workingCapacity(fleet) });
}

/** The demand at which the one fleet that `demandMillions` needs costs the same as the API. */
export function crossover(fleet: Fleet): Decimal {
  const saving = savingPerMillion(fleet);
  const replicas = fleetSize(fleet);
  if (replicas.isZero()) {
    throw new NoAnswer("There is no fleet to compare: enter demandMillions or minReplicas above 0.");
  }
  const standing = standingCost(fleet, replicas);
  const capacity = replicas.times(replicaCapacity(fleet));
  if (standing.lte(capacity.times(saving))) return standing.div(saving);
  const advice = gainPerReplica(fleet).gt(0)
    ? "a larger fleet would cross, so use RENTWINDOWS"
    : "no larger fleet crosses either, so the API is cheaper";
  throw new NoAnswer(
    `The costs would meet at ${inWords(standing.div(saving))} million tokens, past this fleet's capacity of ${inWords(capacity)} million: ${advice}.`,
  );
}

export interface FleetCosts {
  capacityPerReplica: Decimal;
  replicas: Decimal;
  fleetCapacity: Decimal;
  /** Null without a fleet. */
  capacityUsed: Decimal | null;
  computeCost: Decimal;
  variableCost: Decimal;
  rentalCost: Decimal;
  apiUnitCost: Decimal;
  apiCost: Decimal;
  cheaper: "Rental" | "API" | "Equal";
  saving: Decimal;
}

export function fleetCosts(fleet: Fleet): FleetCosts {
  const unitCost = apiUnitCost(fleet);
  const replicas = fleetSize(fleet);
  const capacityPerReplica = replicaCapacity(fleet);
  const fleetCapacity = replicas.times(capacityPerReplica);
  const variableCost = fleet.variableCost.times(fleet.demandMillions);
  const rentalCost = standingCost(fleet, replicas).plus(variableCost);
  const apiCost = unitCost.times(fleet.demandMillions);
  return {
    capacityPerReplica,
    replicas,
    fleetCapacity,
    capacityUsed: replicas.isZero() ? null : fleet.demandMillions.div(fleetCapacity),
    computeCost: replicas.times(fleet.hourlyCost).times(fleet.hours),
    variableCost,
    rentalCost,
    apiUnitCost: unitCost,
    apiCost,
    cheaper: rentalCost.eq(apiCost) ? "Equal" : rentalCost.lt(apiCost) ? "Rental" : "API",
    saving: rentalCost.minus(apiCost).abs(),
  };
}
