import { strToU8, Zip, ZipDeflate } from "fflate";
import { DECLARATION, element, RELATIONSHIPS, SCHEMAS } from "./xml";

const CONTENT_TYPES = {
  officeDocument: "spreadsheetml.sheet.main",
  worksheet: "spreadsheetml.worksheet",
  styles: "spreadsheetml.styles",
  sharedStrings: "spreadsheetml.sharedStrings",
  table: "spreadsheetml.table",
  drawing: "drawing",
  chart: "drawingml.chart",
};

export interface Part {
  kind: keyof typeof CONTENT_TYPES;
  /** Under xl/. */
  path: string;
}

const PIECE_CHARACTERS = 2 ** 20;

/** How a part refers to the part at this place among its links. */
export function linkId(position: number): string {
  return `rId${position + 1}`;
}

/** The zip file of a workbook's parts, with the lists that tie them together. */
export class Archive {
  private readonly bytes: Uint8Array<ArrayBuffer>[] = [];
  private readonly parts: Part[] = [];
  private readonly zip = new Zip((error, piece) => {
    if (error) throw error;
    this.bytes.push(piece as Uint8Array<ArrayBuffer>);
  });

  private async write(path: string, xml: string | Iterable<string>): Promise<void> {
    const entry = new ZipDeflate(path, { level: 1 });
    this.zip.add(entry);
    let pending = DECLARATION;
    for (const text of typeof xml === "string" ? [xml] : xml) {
      pending += text;
      if (pending.length < PIECE_CHARACTERS) continue;
      entry.push(strToU8(pending));
      pending = "";
      // Lets the pane draw while a long ledger is written.
      await new Promise((resolve) => setTimeout(resolve));
    }
    entry.push(strToU8(pending), true);
  }

  private writeLinks(from: string, links: Part[]): Promise<void> {
    const relationships = links.map(({ kind, path }, position) =>
      element("Relationship", {
        Id: linkId(position),
        Type: `${RELATIONSHIPS}/${kind}`,
        Target: (from === "" ? "xl/" : "../".repeat(from.split("/").length - 2)) + path,
      }),
    );
    return this.write(
      from.replace(/[^/]*$/, "_rels/$&.rels"),
      element("Relationships", { xmlns: `${SCHEMAS}/package/2006/relationships` }, relationships),
    );
  }

  async add(kind: Part["kind"], xml: string | Iterable<string>, links: Part[] = []): Promise<Part> {
    const number = this.parts.filter((part) => part.kind === kind).length + 1;
    const single: Partial<Record<Part["kind"], string>> = {
      officeDocument: "workbook",
      styles: "styles",
      sharedStrings: "sharedStrings",
    };
    const part = { kind, path: `${single[kind] ?? `${kind}s/${kind.replace("work", "")}${number}`}.xml` };
    this.parts.push(part);
    await this.write(`xl/${part.path}`, xml);
    if (links.length > 0) await this.writeLinks(`xl/${part.path}`, links);
    return part;
  }

  async finish(workbook: Part): Promise<Uint8Array> {
    await this.writeLinks("", [workbook]);
    const types = element(
      "Types",
      { xmlns: `${SCHEMAS}/package/2006/content-types` },
      element("Default", {
        Extension: "rels",
        ContentType: "application/vnd.openxmlformats-package.relationships+xml",
      }),
      element("Default", { Extension: "xml", ContentType: "application/xml" }),
      this.parts.map(({ kind, path }) =>
        element("Override", {
          PartName: `/xl/${path}`,
          ContentType: `application/vnd.openxmlformats-officedocument.${CONTENT_TYPES[kind]}+xml`,
        }),
      ),
    );
    await this.write("[Content_Types].xml", types);
    this.zip.end();
    return new Uint8Array(await new Blob(this.bytes).arrayBuffer());
  }
}
