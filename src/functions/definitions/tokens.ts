import { tokenCost } from "../../engine/token-cost";
import { eachCell } from "../wrapper";

/**
 * Cost per million output tokens on hardware that is paid by the hour.
 * @customfunction
 * @param hourlyCost Price per hour of all the hardware that gives the throughput.
 * @param tokensPerSecond Output tokens per second of that same hardware, over all users together.
 * @param [utilization] Share of paid time spent at that throughput, 0 to 1. Default 1.
 * @param [overhead] Multiplier for costs beyond the hardware, 1 or more. Default 1.
 * @example =TOKENCOST(8, 2000) gives 1.11111111
 */
export function TOKENCOST(
  hourlyCost: unknown[][],
  tokensPerSecond: unknown[][],
  utilization?: unknown[][],
  overhead?: unknown[][],
): unknown[][] {
  return eachCell({ hourlyCost, tokensPerSecond, utilization, overhead }, tokenCost);
}
