import type { Plain, SheetPlan } from "../sheets/plan";
import { DAYS_FROM_1900_TO_1904 } from "./dates";
import { constantsOf } from "./plan-cells";

/** The constants that the planned sheet's cells would hold in this workbook. */
export function plannedValues(plan: SheetPlan, uses1904: boolean): Plain[][] {
  return constantsOf(plan, uses1904 ? DAYS_FROM_1900_TO_1904 : 0);
}
