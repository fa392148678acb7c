import { type Decimal, ONE } from "./decimal";
import { latencyAt, METRICS, type OperatingPoint, type SweepLevel } from "./operating-point";
import type { ResultTable } from "./result-table";
import { tokenCost } from "./token-cost";

/** Per million output tokens, with the system kept at this level all the time. */
export function costAtLevel(
  { tokensPerSecond }: Pick<SweepLevel, "tokensPerSecond">,
  hourlyCost: Decimal,
): Decimal {
  return tokenCost({ hourlyCost, tokensPerSecond, utilization: ONE, overhead: ONE });
}

/** What OPERATINGPOINT spills, header first. */
export function pointTable(points: OperatingPoint[], hourlyCost: Decimal, percentile: Decimal): ResultTable {
  return [
    [
      "Rule",
      "Level",
      "Tokens per second",
      "Tokens per second per chip",
      "TTFT ms",
      "TPOT ms",
      "Latency ms",
      "Cost per million",
      "Note",
    ],
    ...points.map((point) => [
      point.rule,
      point.level,
      point.tokensPerSecond,
      point.chips && point.tokensPerSecond.div(point.chips),
      ...METRICS.map((metric) => latencyAt(point, metric, percentile)),
      costAtLevel(point, hourlyCost),
      point.note,
    ]),
  ];
}
