import { holdingTable, reserveBreakEven } from "../../engine/holding";
import { ownedHourly } from "../../engine/ownership";
import { asTable, eachCell } from "../wrapper";

/**
 * Cost per hour of owning a machine, used or not: capital, power, cooling, space and staff.
 * @customfunction
 * @param purchaseCost Price of the machine, installed.
 * @param lifeYears Years until it is replaced.
 * @param kilowatts Average power that it draws, in kW.
 * @param pricePerKwh Price of electricity per kWh.
 * @param pue Power usage effectiveness, 1 or more: 1.4 adds 40% to the power for cooling.
 * @param spacePerMonth Rack or floor space per month.
 * @param staffPerMonth Its share of staff cost per month.
 * @param [otherPerMonth] Support, spares, a lease or other costs per month. Default 0.
 * @param [residualValue] What it sells for at the end of its life. Default 0.
 * @param [costOfCapital] Interest per year, 0 to 1. Default 0.
 * @example =OWNEDHOURLY(250000, 4, 10.2, 0.12, 1.4, 1500, 3000, 0, 25000, 0.08) gives 15.86110925
 */
export function OWNEDHOURLY(
  purchaseCost: unknown[][],
  lifeYears: unknown[][],
  kilowatts: unknown[][],
  pricePerKwh: unknown[][],
  pue: unknown[][],
  spacePerMonth: unknown[][],
  staffPerMonth: unknown[][],
  otherPerMonth?: unknown[][],
  residualValue?: unknown[][],
  costOfCapital?: unknown[][],
): unknown[][] {
  return eachCell(
    {
      purchaseCost,
      lifeYears,
      kilowatts,
      pricePerKwh,
      pue,
      spacePerMonth,
      staffPerMonth,
      otherPerMonth,
      residualValue,
      costOfCapital,
    },
    ownedHourly,
  );
}

/**
 * The share of hours in use above which reserving a machine is cheaper than renting it on demand.
 * @customfunction
 * @param onDemandRate Price per hour of one machine on demand.
 * @param reservedRate Price per hour of the same machine reserved, paid in every hour of the term.
 * @param [upfront] Fee paid once for the whole term. Default 0.
 * @param [termHours] Hours in the term; 8760 for a year. Needed with an upfront fee.
 * @example =RESERVEBREAKEVEN(3, 1.8) gives 0.6
 */
export function RESERVEBREAKEVEN(
  onDemandRate: unknown[][],
  reservedRate: unknown[][],
  upfront?: unknown[][],
  termHours?: unknown[][],
): unknown[][] {
  return eachCell({ onDemandRate, reservedRate, upfront, termHours }, reserveBreakEven);
}

/**
 * A table of the cheapest number of machines to reserve or buy, with the rest rented on demand.
 * @customfunction
 * @param hourlyUsage Machines in use in each hour, as one row or column with no spare cells; 0 when idle.
 * @param onDemandRate Price per hour of one machine on demand.
 * @param reservedRate Price per hour of one reserved machine, with any upfront fee spread over its term.
 * @param [ownedRate] Cost per hour of one owned machine, such as OWNEDHOURLY gives. Without it there is no Buy row.
 * @example =RENTRESERVEBUY({2,2,2,5,5,9}, 3, 1.8, 1.2)
 */
export function RENTRESERVEBUY(
  hourlyUsage: unknown[][],
  onDemandRate: unknown[][],
  reservedRate: unknown[][],
  ownedRate?: unknown[][],
): unknown[][] {
  return asTable({ hourlyUsage, onDemandRate, reservedRate, ownedRate }, holdingTable);
}
