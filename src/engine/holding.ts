/** Machines on demand, reserved or owned. */
import { cheapestUnits, loadServed } from "./base-load";
import { type Decimal, inWords, ONE, sum, ZERO } from "./decimal";
import { BadInput, NoAnswer } from "./problems";
import type { ResultTable } from "./result-table";
import { HOURS_PER_MONTH, HOURS_PER_YEAR } from "./units";

export interface Ownership {
  purchaseCost: Decimal;
  lifeYears: Decimal;
  kilowatts: Decimal;
  pricePerKwh: Decimal;
  pue: Decimal;
  spacePerMonth: Decimal;
  staffPerMonth: Decimal;
  otherPerMonth: Decimal;
  residualValue: Decimal;
  costOfCapital: Decimal;
}

/** Below this, interest is lost in the working precision and changes no digit of a cell. */
const NEGLIGIBLE_DISCOUNT = "1e-30";

/** What Excel's PMT gives for a year, as a cost. */
function yearlyCapital({ purchaseCost, lifeYears, residualValue, costOfCapital }: Ownership): Decimal {
  if (residualValue.gt(purchaseCost)) {
    throw new BadInput(
      "residualValue is above purchaseCost: enter what the hardware will sell for at the end.",
    );
  }
  const presentValueOfOne = ONE.plus(costOfCapital).pow(lifeYears.neg());
  const discount = ONE.minus(presentValueOfOne);
  if (discount.lt(NEGLIGIBLE_DISCOUNT)) return purchaseCost.minus(residualValue).div(lifeYears);
  return purchaseCost.minus(residualValue.times(presentValueOfOne)).times(costOfCapital).div(discount);
}

export function ownedHourly(owned: Ownership): Decimal {
  const monthly = sum([owned.spacePerMonth, owned.staffPerMonth, owned.otherPerMonth]);
  const power = owned.kilowatts.times(owned.pricePerKwh).times(owned.pue);
  return yearlyCapital(owned)
    .plus(monthly.times(HOURS_PER_YEAR / HOURS_PER_MONTH))
    .plus(power.times(HOURS_PER_YEAR))
    .div(HOURS_PER_YEAR);
}

export interface Reservation {
  onDemandRate: Decimal;
  reservedRate: Decimal;
  upfront: Decimal;
  termHours: Decimal | undefined;
}

/** The utilisation above which reserving wins. */
export function reserveBreakEven({ onDemandRate, reservedRate, upfront, termHours }: Reservation): Decimal {
  const hours = upfront.isZero() ? ONE : termHours;
  if (!hours?.gt(0)) {
    throw new BadInput("termHours is missing or 0, and an upfront fee needs it: enter 8760 for a year.");
  }
  if (onDemandRate.isZero()) {
    throw new NoAnswer("onDemandRate is 0 or blank, so reserving cannot win: enter a price above 0.");
  }
  const reserved = reservedRate.times(hours).plus(upfront);
  const onDemand = onDemandRate.times(hours);
  if (reserved.lte(onDemand)) return reserved.div(onDemand);
  throw new NoAnswer(
    `Reserving never wins: it costs ${inWords(reserved.div(hours))} an hour against an onDemandRate of ${inWords(onDemandRate)}, so stay on demand.`,
  );
}

export interface HourlyUsage {
  hourlyUsage: Decimal[];
  onDemandRate: Decimal;
  reservedRate: Decimal;
  ownedRate: Decimal | undefined;
}

export interface Holding {
  option: "On demand" | "Reserve" | "Buy";
  held: Decimal;
  fixedCost: Decimal;
  onDemandCost: Decimal;
  totalCost: Decimal;
  /** Of the held machines; null where none is held. */
  utilization: Decimal | null;
  /** Against all on demand. */
  saving: Decimal;
}

export function rentReserveBuy(usage: HourlyUsage): Holding[] {
  const { hourlyUsage: load, onDemandRate, reservedRate, ownedRate } = usage;
  const total = sum(load);
  const holding = (option: Holding["option"], rate?: Decimal): Holding => {
    const held = rate
      ? cheapestUnits({ load, unitSize: ONE, unitHourlyCost: rate, saving: onDemandRate })
      : ZERO;
    const served = loadServed(load, held);
    const heldHours = held.times(load.length);
    const fixedCost = heldHours.times(rate ?? 0);
    const onDemandCost = total.minus(served).times(onDemandRate);
    return {
      option,
      held,
      fixedCost,
      onDemandCost,
      totalCost: fixedCost.plus(onDemandCost),
      utilization: held.isZero() ? null : served.div(heldHours),
      saving: served.times(onDemandRate).minus(fixedCost),
    };
  };
  return [
    holding("On demand"),
    holding("Reserve", reservedRate),
    ...(ownedRate ? [holding("Buy", ownedRate)] : []),
  ];
}

export function holdingTable(usage: HourlyUsage): ResultTable {
  return [
    ["Option", "Held", "Fixed cost", "On-demand cost", "Total cost", "Utilization", "Saving"],
    ...rentReserveBuy(usage).map((row) => [
      row.option,
      row.held,
      row.fixedCost,
      row.onDemandCost,
      row.totalCost,
      row.utilization,
      row.saving,
    ]),
  ];
}
