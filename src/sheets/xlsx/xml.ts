type Attributes = Record<string, string | number | undefined>;
type Child = string | false | undefined | Child[];

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const DRAWING = `${SCHEMAS}/drawingml/2006`;
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** What XML cannot hold, or would change when it is read: controls, halves of a pair, and non-characters. */
const UNWRITABLE = /(?![\t\n\x7f-\x9f])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

/** Text for a place where Excel reads no _x000D_ codes, such as a chart's title. */
export function escaped(text: string): string {
  return text.replace(UNWRITABLE, " ").replace(/[&<>"\t\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function code(character: string): string {
  return `_x${character.charCodeAt(0).toString(16).padStart(4, "0")}_`;
}

/** A cell's text in Excel's codes. Text that looks like such a code has its underscore coded. */
export function coded(text: string): string {
  return text.replace(/_(?=x[\da-f]{4})/gi, code).replace(UNWRITABLE, code);
}

export function attributes(values: Attributes): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${escaped(String(value))}"`))
    .join("");
}

function joined(child: Child): string {
  return Array.isArray(child) ? child.map(joined).join("") : child || "";
}

/** Children are XML already. */
export function element(name: string, values: Attributes = {}, ...children: Child[]): string {
  const content = joined(children);
  return `<${name}${attributes(values)}${content === "" ? "/>" : `>${content}</${name}>`}`;
}

/** A counted list, or nothing: Excel repairs a file that has an empty one. */
export function list(name: string, items: string[], values: Attributes = {}): string {
  return items.length === 0 ? "" : element(name, { count: items.length, ...values }, items);
}

/** Numbers things in the order in which they are first seen. */
export class Numbering {
  private readonly numbers = new Map<string, number>();

  constructor(...first: string[]) {
    for (const item of first) this.of(item);
  }

  of(item: string): number {
    let number = this.numbers.get(item);
    if (number === undefined) this.numbers.set(item, (number = this.numbers.size));
    return number;
  }

  all(): string[] {
    return [...this.numbers.keys()];
  }
}
