/** Cells that a model has laid out, and the formulas and sentences that refer to them. */
import { Decimal } from "../../engine/decimal";
import { call } from "../namespace";
import type { Area, Plain } from "../plan";
import { areaAddress, fixedAddress } from "../references";

export type Value = Decimal | Plain | undefined;

/** A row of cells. In a template it reads as the address of its first. */
export class Cells {
  constructor(
    readonly sheet: string,
    readonly row: number,
    readonly column: number,
    readonly values: Value[],
  ) {}

  at(index: number): Cells {
    return new Cells(this.sheet, this.row, this.column + index, [this.values[index]]);
  }

  slice(start: number): Cells {
    return new Cells(this.sheet, this.row, this.column + start, this.values.slice(start));
  }

  /** From these cells down to the row of `last`. */
  downTo(last: Cells): Area {
    return { row: this.row, column: this.column, rows: last.row - this.row + 1, columns: this.values.length };
  }

  get area(): Area {
    return this.downTo(this);
  }

  get range(): string {
    return areaAddress(this.area);
  }

  /** The first cell's address, for a formula on another sheet. */
  get fromElsewhere(): string {
    return `'${this.sheet}'!${this}`;
  }

  toString(): string {
    return fixedAddress(this.row, this.column);
  }
}

/** A call of one of our functions on cells. */
export function callOn(name: string, ...given: (Cells | string | number)[]): string {
  return call(name, ...given.map(String));
}

/** Text that follows the cells: its formula, and what that gives now. */
export interface Phrase {
  formula: string;
  value: string;
}

export function phrase(literals: readonly string[], ...parts: Phrase[]): Phrase {
  const pieces = literals
    .flatMap((value, index) => [
      value ? { formula: `"${value.replaceAll('"', '""')}"`, value } : undefined,
      parts[index],
    ])
    .filter((piece) => piece !== undefined);
  return {
    formula: pieces.map(({ formula }) => formula).join("&") || '""',
    value: pieces.map(({ value }) => value).join(""),
  };
}

export function textOf(cells: Cells): Phrase {
  return { formula: String(cells), value: String(cells.values[0] ?? "") };
}

/** FIXED and not TEXT, whose format codes differ between Excel's languages. */
function fixed(formula: string, value: Value, places: number, scale: number): Phrase {
  const figure = new Decimal(typeof value === "string" ? 0 : (value ?? 0)).times(scale);
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return {
    formula: `FIXED(${formula},${places})`,
    value: new Intl.NumberFormat("en-US", digits).format(figure.toString() as `${number}`),
  };
}

export function figureOf(cells: Cells, places = 2): Phrase {
  return fixed(String(cells), cells.values[0], places, 1);
}

export function percentOf(cells: Cells): Phrase {
  return phrase`${fixed(`100*${cells}`, cells.values[0], 1, 100)}%`;
}

export function either(test: string, holds: boolean, yes: Phrase, no: Phrase): Phrase {
  return { formula: `IF(${test},${yes.formula},${no.formula})`, value: (holds ? yes : no).value };
}

export function ifNumber(cells: Cells, yes: Phrase, no: Phrase): Phrase {
  return either(`ISNUMBER(${cells})`, typeof cells.values[0] !== "string", yes, no);
}
