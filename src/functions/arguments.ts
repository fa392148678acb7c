/** The argument table: a name means the same, and is checked the same way, in every function that takes it. */
import {
  amount,
  count,
  type Kind,
  label,
  multiplier,
  oneOf,
  positive,
  share,
  table,
  unlessBlank,
  withDefault,
  yearMonth,
} from "./kinds";

export const ARGUMENTS = {
  hourlyCost: amount,
  setupSeconds: amount,
  runSeconds: amount,
  storageCost: amount,
  egressCost: amount,
  accepted: count,

  runs: table,
  workload: unlessBlank(label),
  model: unlessBlank(label),
  currency: unlessBlank(label),
  minimumPassRate: withDefault(share, 0),

  tokensPerSecond: amount,
  utilization: withDefault(share, 1),
  overhead: withDefault(multiplier, 1),

  bill: table,
  activity: table,
  by: unlessBlank(label),
  month: unlessBlank(yearMonth),
  basis: unlessBlank(oneOf("billed", "effective")),
  days: withDefault(positive, 7),
  priorCost: amount,
  priorHours: amount,
  priorWork: amount,
  cost: amount,
  hours: amount,
  work: amount,
} satisfies Record<string, Kind<unknown>>;
