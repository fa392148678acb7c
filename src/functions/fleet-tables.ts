/** What the rent-or-API functions spill. */
import { crossover, type Fleet, fleetCosts } from "../engine/fleet";
import { LIMITS } from "../engine/limits";
import { NoAnswer } from "../engine/problems";
import { type HourlyDemand, rentApiMix } from "../engine/rent-api-mix";
import { rentWindows } from "../engine/rent-windows";
import type { Answer } from "./values";

function crossoverOrReason(fleet: Fleet): Answer {
  try {
    return crossover(fleet);
  } catch (error) {
    if (error instanceof NoAnswer) return error.message;
    throw error;
  }
}

export function rentVsApiTable(fleet: Fleet): Answer[][] {
  const costs = fleetCosts(fleet);
  const notEntered = [
    ...(fleet.fixedCost.isZero() ? ["Fixed cost"] : []),
    ...(fleet.variableCost.isZero() ? ["Variable cost"] : []),
  ];
  return [
    ["Item", "Value"],
    ["Capacity per replica", costs.capacityPerReplica],
    ["Replicas", costs.replicas],
    ["Fleet capacity", costs.fleetCapacity],
    ["Capacity used", costs.capacityUsed],
    ["Compute cost", costs.computeCost],
    ["Fixed cost", fleet.fixedCost],
    ["Variable cost", costs.variableCost],
    ["Rental cost", costs.rentalCost],
    ["API unit cost", costs.apiUnitCost],
    ["API cost", costs.apiCost],
    ["Cheaper", costs.cheaper],
    ["Saving", costs.saving],
    ["Crossover", crossoverOrReason(fleet)],
    ["Not entered", notEntered.join(", ")],
  ];
}

export function windowsTable(fleet: Fleet): Answer[][] {
  const { windows, cut } = rentWindows(fleet);
  const rows: Answer[][] = windows.map(({ from, to, replicas }) => [from, to, replicas]);
  if (cut) rows[rows.length - 1] = [`Cut at ${LIMITS.rentWindows} rows: more windows follow.`, null, null];
  return [["From", "To", "Replicas"], ...rows];
}

export function mixTable(demand: HourlyDemand): Answer[][] {
  return [
    ["Option", "Replicas", "Rental cost", "API cost", "Total cost", "Share served"],
    ...rentApiMix(demand).map((mix) => [
      mix.option,
      mix.replicas,
      mix.rentalCost,
      mix.apiCost,
      mix.totalCost,
      mix.shareServed,
    ]),
  ];
}
