import { type CellStyle, type StyleName, STYLES } from "../styles";
import { element, list, Numbering, SPREADSHEET } from "./xml";

const FIRST_OWN_FORMAT = 164;
const BUILT_IN_FORMATS = new Map([
  ["General", 0],
  ["@", 49],
]);

function rgb(color: string): { rgb: string } {
  return { rgb: `FF${color.slice(1)}` };
}

function font({ bold, italic, size = 11, color = "#000000" }: CellStyle): string {
  const face = [element("name", { val: "Calibri" }), element("family", { val: 2 })];
  return element(
    "font",
    {},
    bold && "<b/>",
    italic && "<i/>",
    element("sz", { val: size }),
    element("color", rgb(color)),
    face,
  );
}

function fill(patternType: string, color?: string): string {
  return element(
    "fill",
    {},
    element("patternFill", { patternType }, color && element("fgColor", rgb(color))),
  );
}

function border({ rule }: CellStyle): string {
  const edges = ["left", "right", "top", "bottom", "diagonal"].map((edge) =>
    edge === rule ? element(edge, { style: "thin" }, element("color", { auto: 1 })) : element(edge),
  );
  return element("border", {}, edges);
}

/** The workbook's cell formats, numbered as cells ask for them. */
export class StyleSheet {
  private readonly formats = new Numbering();
  private readonly fonts = new Numbering(font({}));
  // Excel reserves the first two fills.
  private readonly fills = new Numbering(fill("none"), fill("gray125"));
  private readonly borders = new Numbering(border({}));
  private readonly looks = new Numbering();
  private readonly known = new Map<string, number>();

  constructor() {
    this.idOf(undefined, undefined);
  }

  /** `quoted` keeps text that looks like a formula as text when someone edits the cell. */
  idOf(name: StyleName | undefined, format: string | undefined, quoted = false): number {
    const key = `${name} ${quoted} ${format}`;
    let id = this.known.get(key);
    if (id === undefined) {
      id = this.looks.of(this.look(name ? STYLES[name] : {}, format || "General", quoted));
      this.known.set(key, id);
    }
    return id;
  }

  private look(style: CellStyle, format: string, quoted: boolean): string {
    const values = {
      numFmtId: BUILT_IN_FORMATS.get(format) ?? FIRST_OWN_FORMAT + this.formats.of(format),
      fontId: this.fonts.of(font(style)),
      fillId: style.fill ? this.fills.of(fill("solid", style.fill)) : 0,
      borderId: this.borders.of(border(style)),
      xfId: 0,
      quotePrefix: quoted ? 1 : undefined,
      applyNumberFormat: 1,
      applyFont: 1,
      applyFill: 1,
      applyBorder: 1,
      applyAlignment: 1,
    };
    return element(
      "xf",
      values,
      element("alignment", {
        horizontal: style.align,
        vertical: "center",
        wrapText: style.wrap ? 1 : undefined,
      }),
    );
  }

  xml(): string {
    const formats = this.formats
      .all()
      .map((formatCode, index) => element("numFmt", { numFmtId: FIRST_OWN_FORMAT + index, formatCode }));
    return element(
      "styleSheet",
      { xmlns: SPREADSHEET },
      list("numFmts", formats),
      list("fonts", this.fonts.all()),
      list("fills", this.fills.all()),
      list("borders", this.borders.all()),
      list("cellStyleXfs", [element("xf", { numFmtId: 0, fontId: 0, fillId: 0, borderId: 0 })]),
      list("cellXfs", this.looks.all()),
      list("cellStyles", [element("cellStyle", { name: "Normal", xfId: 0, builtinId: 0 })]),
    );
  }
}
