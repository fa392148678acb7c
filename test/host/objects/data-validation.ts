import type { Area } from "../grid/addresses";
import type { Sheet } from "../grid/sheet";

/** Recorded for tests to read. The grid does not enforce it. */
export class DataValidation {
  rule: object | undefined = undefined;
  errorAlert: object | undefined = undefined;

  constructor(
    sheet: Sheet,
    readonly area: Area,
  ) {
    sheet.assertEditable();
    sheet.validations.push(this);
  }
}
