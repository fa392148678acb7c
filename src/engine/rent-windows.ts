import { Decimal, inWords } from "./decimal";
import { type Fleet, gainPerReplica, replicaCapacity, savingPerMillion, standingCost } from "./fleet";
import { LIMITS } from "./limits";
import { NoAnswer } from "./problems";

export interface RentWindow {
  from: Decimal;
  /** Null for "and above". */
  to: Decimal | null;
  replicas: Decimal;
}

interface RentWindows {
  windows: RentWindow[];
  /** Whether more windows follow than the limit lets through. */
  cut: boolean;
}

/** Every stretch of demand in which renting is cheaper; with a demand above 0, those that start by then. */
export function rentWindows(fleet: Fleet): RentWindows {
  const saving = savingPerMillion(fleet);
  const gain = gainPerReplica(fleet);
  if (gain.lte(0)) {
    throw new NoAnswer(
      "Renting never wins: even a full replica costs at least what the API charges for its tokens, so check hourlyCost and tokensPerSecond.",
    );
  }
  const capacity = replicaCapacity(fleet);
  // The first fleet whose gains exceed the fixed cost, found without counting up to it.
  const first = Decimal.max(fleet.minReplicas, fleet.fixedCost.divToInt(gain).plus(1));
  const windows: RentWindow[] = [];
  for (let replicas = first; ; replicas = replicas.plus(1)) {
    const standing = standingCost(fleet, replicas);
    if (fleet.demandMillions.gt(0) && standing.gt(fleet.demandMillions.times(saving))) break;
    if (windows.length === LIMITS.rentWindows) return { windows, cut: true };
    const full = replicas.times(capacity);
    // Once one more replica no longer hands the lead back, no later one does.
    const isLast = standingCost(fleet, replicas.plus(1)).lte(full.times(saving));
    windows.push({ from: standing.div(saving), to: isLast ? null : full, replicas });
    if (isLast) break;
  }
  if (windows.length > 0) return { windows, cut: false };
  throw new NoAnswer(
    `Renting first wins at ${inWords(standingCost(fleet, first).div(saving))} million tokens, beyond demandMillions: leave that out to see every window.`,
  );
}
