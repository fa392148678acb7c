/** Between Univer's values and those that Excel exchanges with a custom function. */
import * as univer from "../grid/univer";
import type { Parameter } from "../setup";

/** Stops a call before it is made: the cell shows this error. */
export class CellError extends Error {}

export interface Passing {
  blank: 0 | null;
  allowsErrors: boolean;
}

export const errorObject = (code: string) => univer.ErrorValueObject.create(code as univer.ErrorType);

function cellArgument(
  cell: univer.BaseValueObject | undefined,
  { type = "any" }: Parameter,
  passing: Passing,
) {
  if (cell?.isError()) {
    const code = String(cell.getValue());
    if (type !== "any" || !passing.allowsErrors || code === "#GETTING_DATA") throw new CellError(code);
    return { type: "CustomFunctionError", code };
  }
  const value = !cell || cell.isNull() ? null : cell.getValue();
  if (type === "any") return value ?? passing.blank;
  if (type === "string") return String(value ?? "");
  if (Number.isNaN(Number(value))) throw new CellError("#VALUE!");
  return type === "number" ? Number(value) : Boolean(Number(value));
}

export function toArgument(
  given: univer.BaseValueObject | undefined,
  parameter: Parameter,
  passing: Passing,
) {
  if (!given || (!given.isArray() && given.isNull())) return null;
  const array = given.isArray() ? (given as univer.ArrayValueObject) : undefined;
  const rows = Array.from({ length: array?.getRowCount() ?? 1 }, (_, row) =>
    Array.from({ length: array?.getColumnCount() ?? 1 }, (_, column) =>
      cellArgument(array ? (array.get(row, column) ?? undefined) : given, parameter, passing),
    ),
  );
  if (parameter.dimensionality === "matrix") return rows;
  if (rows.length * rows[0].length > 1) throw new CellError("#VALUE!");
  return rows[0][0];
}

function cellResult(value: unknown) {
  if (typeof value === "string") return univer.StringValueObject.create(value);
  if (typeof value === "boolean") return univer.BooleanValueObject.create(value);
  if (typeof value === "number" || value === null) return univer.NumberValueObject.create(value ?? 0);
  return errorObject((value as { code?: string }).code ?? "#VALUE!");
}

export function toResult(value: unknown, isMatrix: boolean): univer.BaseValueObject {
  if (!Array.isArray(value))
    return isMatrix && !(value as { code?: string })?.code ? errorObject("#VALUE!") : cellResult(value);
  const columnCount = value[0]?.length;
  const isRectangle =
    columnCount > 0 && value.every((row) => Array.isArray(row) && row.length === columnCount);
  if (!isMatrix || !isRectangle) return errorObject("#VALUE!");
  if (value.length * columnCount === 1) return cellResult(value[0][0]);
  return univer.ArrayValueObject.create({
    calculateValueList: value.map((row) => row.map(cellResult)),
    rowCount: value.length,
    columnCount,
    unitId: "",
    sheetId: "",
    row: -1,
    column: -1,
  });
}

/** The message of an error that a function returned, alone or as its first cell. */
export function messageIn(value: unknown): string | undefined {
  return Array.isArray(value) ? messageIn(value[0]) : (value as { message?: string } | null)?.message;
}
