import { intersects, type Area } from "../grid/addresses";
import type { Sheet } from "../grid/sheet";
import type { IStyleData } from "../grid/univer";
import { Fill, Font } from "./range-format";
import { Refusal } from "./refusal";

export class ConditionalFormat {
  readonly type = "Custom";
  readonly style: IStyleData = {};
  private readonly restyle = (change: IStyleData) => void Object.assign(this.style, change);
  readonly custom = {
    rule: { formula: "" },
    format: { fill: new Fill(this.restyle), font: new Font(this.restyle) },
  };

  constructor(
    private readonly sheet: Sheet,
    readonly areas: Area[],
  ) {}

  /** A format's id is its place in the sheet's list, so it changes when an earlier one is deleted. */
  identity() {
    return { Id: String(this.sheet.conditionalFormats.indexOf(this)) };
  }

  delete() {
    this.sheet.assertEditable();
    this.sheet.conditionalFormats = this.sheet.conditionalFormats.filter((format) => format !== this);
    this.sheet.book.redraw();
  }
}

export class ConditionalFormatCollection {
  constructor(
    private readonly sheet: Sheet,
    private readonly areas: Area[],
  ) {}

  get items() {
    const touches = (area: Area) => this.areas.some((own) => intersects(own, area));
    return this.sheet.conditionalFormats.filter(({ areas }) => areas.some(touches));
  }

  add(type: string) {
    if (type !== "Custom") throw new Error(`The stand-in has no conditional format of type ${type}.`);
    return this.sheet.addConditionalFormat(this.areas);
  }

  getItem(id: string) {
    return this.sheet.conditionalFormats[Number(id)] ?? Refusal.notFound(`the conditional format ${id}`);
  }
}
