import { crossover, replicaCapacity, replicaCount } from "../../engine/fleet";
import { mixTable, rentVsApiTable, windowsTable } from "../../engine/fleet-tables";
import { amount, withDefault } from "../kinds";
import { asTable, eachCell } from "../wrapper";

const OPTIONAL_DEMAND = { demandMillions: withDefault(amount, 0) };

/**
 * Million output tokens that one replica can serve in a period.
 * @customfunction
 * @param hours Paid hours in the period; 730 for a month.
 * @param tokensPerSecond Output tokens per second of one replica, over all users together.
 * @param usableFraction Share of that throughput that you can use on average, 0 to 1.
 * @example =REPLICACAPACITY(730, 100, 0.5) gives 131.4
 */
export function REPLICACAPACITY(
  hours: unknown[][],
  tokensPerSecond: unknown[][],
  usableFraction: unknown[][],
): unknown[][] {
  return eachCell({ hours, tokensPerSecond, usableFraction }, replicaCapacity);
}

/**
 * Whole replicas that a demand needs.
 * @customfunction
 * @param demandMillions Million output tokens wanted in the period.
 * @param capacityMillions Million output tokens that one replica serves in the same period.
 * @param [minReplicas] Fewest replicas that you would run; a whole number. Default 1.
 * @example =REPLICACOUNT(300, 131.4) gives 3
 */
export function REPLICACOUNT(
  demandMillions: unknown[][],
  capacityMillions: unknown[][],
  minReplicas?: unknown[][],
): unknown[][] {
  return eachCell({ demandMillions, capacityMillions, minReplicas }, replicaCount);
}

/**
 * Million output tokens at which renting costs the same as the API, for the one fixed fleet that the demand needs.
 * RENTWINDOWS covers fleets of every size.
 * @customfunction
 * @param hourlyCost Price per hour of one replica: all the hardware that serves one copy of the model.
 * @param hours Paid hours in the period; 730 for a month.
 * @param tokensPerSecond Output tokens per second of one replica, over all users together.
 * @param usableFraction Share of that throughput that you can use on average, 0 to 1.
 * @param inputRatio Input tokens per output token, cached ones included.
 * @param inputRate API price per million input tokens.
 * @param outputRate API price per million output tokens.
 * @param [demandMillions] Million output tokens wanted in the period, which sets the size of the fleet. Default 0.
 * @param [minReplicas] Fewest replicas that you would run; a whole number. Default 1.
 * @param [cacheShare] Share of input tokens billed at the cached price, 0 to 1. Default 0.
 * @param [cacheRate] API price per million cached input tokens. Needed when cacheShare is above 0.
 * @param [fixedCost] Other costs of renting for the whole period, such as storage and staff. Default 0.
 * @param [variableCost] Extra cost of renting per million output tokens, such as traffic. Default 0.
 * @example =CROSSOVER(1, 730, 100, 0.5, 4, 2, 8) gives 45.625
 */
export function CROSSOVER(
  hourlyCost: unknown[][],
  hours: unknown[][],
  tokensPerSecond: unknown[][],
  usableFraction: unknown[][],
  inputRatio: unknown[][],
  inputRate: unknown[][],
  outputRate: unknown[][],
  demandMillions?: unknown[][],
  minReplicas?: unknown[][],
  cacheShare?: unknown[][],
  cacheRate?: unknown[][],
  fixedCost?: unknown[][],
  variableCost?: unknown[][],
): unknown[][] {
  return eachCell(
    {
      hourlyCost,
      hours,
      tokensPerSecond,
      usableFraction,
      inputRatio,
      inputRate,
      outputRate,
      demandMillions,
      minReplicas,
      cacheShare,
      cacheRate,
      fixedCost,
      variableCost,
    },
    crossover,
    OPTIONAL_DEMAND,
  );
}

/**
 * A table of what a demand costs on rented replicas and through an API, with each part and the crossover.
 * @customfunction
 * @param hourlyCost Price per hour of one replica: all the hardware that serves one copy of the model.
 * @param hours Paid hours in the period; 730 for a month.
 * @param tokensPerSecond Output tokens per second of one replica, over all users together.
 * @param usableFraction Share of that throughput that you can use on average, 0 to 1.
 * @param inputRatio Input tokens per output token, cached ones included.
 * @param inputRate API price per million input tokens.
 * @param outputRate API price per million output tokens.
 * @param demandMillions Million output tokens wanted in the period.
 * @param [minReplicas] Fewest replicas that you would run; a whole number. Default 1.
 * @param [cacheShare] Share of input tokens billed at the cached price, 0 to 1. Default 0.
 * @param [cacheRate] API price per million cached input tokens. Needed when cacheShare is above 0.
 * @param [fixedCost] Other costs of renting for the whole period, such as storage and staff. Default 0.
 * @param [variableCost] Extra cost of renting per million output tokens, such as traffic. Default 0.
 * @example =RENTVSAPI(1, 730, 100, 0.5, 4, 2, 8, 20) gives 131.4
 */
export function RENTVSAPI(
  hourlyCost: unknown[][],
  hours: unknown[][],
  tokensPerSecond: unknown[][],
  usableFraction: unknown[][],
  inputRatio: unknown[][],
  inputRate: unknown[][],
  outputRate: unknown[][],
  demandMillions: unknown[][],
  minReplicas?: unknown[][],
  cacheShare?: unknown[][],
  cacheRate?: unknown[][],
  fixedCost?: unknown[][],
  variableCost?: unknown[][],
): unknown[][] {
  return asTable(
    {
      hourlyCost,
      hours,
      tokensPerSecond,
      usableFraction,
      inputRatio,
      inputRate,
      outputRate,
      demandMillions,
      minReplicas,
      cacheShare,
      cacheRate,
      fixedCost,
      variableCost,
    },
    rentVsApiTable,
  );
}

/**
 * A table of every stretch of demand, in million output tokens, in which renting is cheaper than the API.
 * An empty To means "and above".
 * @customfunction
 * @param hourlyCost Price per hour of one replica: all the hardware that serves one copy of the model.
 * @param hours Paid hours in the period; 730 for a month.
 * @param tokensPerSecond Output tokens per second of one replica, over all users together.
 * @param usableFraction Share of that throughput that you can use on average, 0 to 1.
 * @param inputRatio Input tokens per output token, cached ones included.
 * @param inputRate API price per million input tokens.
 * @param outputRate API price per million output tokens.
 * @param [demandMillions] Leaves out windows that start beyond this many million output tokens. Default 0, for all.
 * @param [minReplicas] Fewest replicas that you would run; a whole number. Default 1.
 * @param [cacheShare] Share of input tokens billed at the cached price, 0 to 1. Default 0.
 * @param [cacheRate] API price per million cached input tokens. Needed when cacheShare is above 0.
 * @param [fixedCost] Other costs of renting for the whole period, such as storage and staff. Default 0.
 * @param [variableCost] Extra cost of renting per million output tokens, such as traffic. Default 0.
 * @example =RENTWINDOWS(2.5, 730, 100, 0.5, 4, 2, 8)
 */
export function RENTWINDOWS(
  hourlyCost: unknown[][],
  hours: unknown[][],
  tokensPerSecond: unknown[][],
  usableFraction: unknown[][],
  inputRatio: unknown[][],
  inputRate: unknown[][],
  outputRate: unknown[][],
  demandMillions?: unknown[][],
  minReplicas?: unknown[][],
  cacheShare?: unknown[][],
  cacheRate?: unknown[][],
  fixedCost?: unknown[][],
  variableCost?: unknown[][],
): unknown[][] {
  return asTable(
    {
      hourlyCost,
      hours,
      tokensPerSecond,
      usableFraction,
      inputRatio,
      inputRate,
      outputRate,
      demandMillions,
      minReplicas,
      cacheShare,
      cacheRate,
      fixedCost,
      variableCost,
    },
    windowsTable,
    OPTIONAL_DEMAND,
  );
}

/**
 * A table of the cheapest number of always-on replicas when an API takes what they cannot serve.
 * @customfunction
 * @param hourlyDemandMillions Million output tokens in each hour, as one row or column with no spare cells; 0 when idle.
 * @param hourlyCost Price per hour of one replica: all the hardware that serves one copy of the model.
 * @param tokensPerSecond Output tokens per second of one replica, over all users together.
 * @param usableFraction Share of that throughput that you can use in an hour, 0 to 1.
 * @param apiUnitCost API cost per million output tokens, input included, such as APIUNITCOST gives.
 * @param [variableCost] Extra cost of renting per million output tokens, such as traffic. Default 0.
 * @example =RENTAPIMIX({0.1,0.3,0.4,2}, 1, 100, 1, 16)
 */
export function RENTAPIMIX(
  hourlyDemandMillions: unknown[][],
  hourlyCost: unknown[][],
  tokensPerSecond: unknown[][],
  usableFraction: unknown[][],
  apiUnitCost: unknown[][],
  variableCost?: unknown[][],
): unknown[][] {
  return asTable(
    { hourlyDemandMillions, hourlyCost, tokensPerSecond, usableFraction, apiUnitCost, variableCost },
    mixTable,
  );
}
