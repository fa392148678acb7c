/** The open workbook, on Univer. */
import { Refusal } from "../objects/refusal";
import type { HostOptions } from "../setup";
import { between, cellAt, lastColumn, lastRow, type Area } from "./addresses";
import { followGrid } from "./follow";
import { fitRows, paintExtras } from "./paint";
import { Sheet } from "./sheet";
import * as univer from "./univer";

/** Univer draws in Arial, which at 10 points is about as wide as Excel's default font. */
const NEW_SHEET = {
  defaultStyle: { fs: 10 },
  rowCount: 1000,
  columnCount: 60,
  defaultColumnWidth: 72,
  defaultRowHeight: 20,
};

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export class Book {
  readonly id = "book";
  readonly view: univer.FWorkbook;
  readonly settings = new Map<string, unknown>();
  isProtected = false;
  onEvent: (event: number, sheetId: string) => void = () => {};
  onRedraw = () => {};
  private readonly known = new Map<string, Sheet>();
  private redrawing?: number;

  private constructor(
    readonly api: univer.FUniver,
    readonly injector: univer.Injector,
    readonly dates1904: boolean,
    firstSheet: string,
  ) {
    this.view = api.createWorkbook({
      id: this.id,
      dateSystem: dates1904 ? univer.DateSystem.Date1904 : univer.DateSystem.Date1900,
      sheets: { first: { id: "first", name: firstSheet, ...NEW_SHEET } },
    });
  }

  static async open({ dates1904 = false, sheets = {} }: HostOptions) {
    const preset = univer.UniverSheetsCorePreset({
      container: "grid",
      toolbar: false,
      disableTextFormatAlert: true,
      disableTextFormatMark: true,
      sheets: { disableForceStringAlert: true, disableForceStringMark: true },
    });
    const { univerAPI: api, univer: core } = univer.createUniver({
      locale: univer.LocaleType.EN_US,
      locales: { [univer.LocaleType.EN_US]: univer.english },
      presets: [preset],
    });
    const book = new Book(api, core.__getInjector(), dates1904, Object.keys(sheets)[0] ?? "Sheet1");
    while (api.getCurrentLifecycleStage() < univer.LifecycleStages.Rendered) await pause(10);
    followGrid(book);
    paintExtras(book);
    return book;
  }

  /** Univer's own promise waits half a second whenever there is nothing to calculate, so this reads its queue. */
  get isCalculating(): boolean {
    const trigger = this.injector.get(univer.FormulaCalculationTriggerService);
    return (
      trigger["_executionInProgress"] ||
      trigger["_hasPendingCalculation"] ||
      trigger["_waitingCommandQueue"].length > 0
    );
  }

  async calculated() {
    while (this.isCalculating) await pause(4);
  }

  redraw() {
    this.redrawing ??= window.setTimeout(() => {
      this.redrawing = undefined;
      fitRows(this.activeSheet);
      this.activeSheet.view.refreshCanvas();
      this.onRedraw();
    }, 20);
  }

  private wrap(view: univer.FWorksheet) {
    const id = view.getSheetId();
    if (!this.known.has(id)) this.known.set(id, new Sheet(this, view));
    return this.known.get(id) as Sheet;
  }

  get sheets() {
    return this.view.getSheets().map((view) => this.wrap(view));
  }

  get activeSheet() {
    return this.wrap(this.view.getActiveSheet());
  }

  sheetById(id: string) {
    return this.known.get(id) ?? this.findSheet(id);
  }

  findSheet(nameOrId: string) {
    return this.sheets.find(({ name, id }) => id === nameOrId || sameName(name, nameOrId));
  }

  sheet(nameOrId: string) {
    return this.findSheet(nameOrId) ?? Refusal.notFound(`the sheet "${nameOrId}"`);
  }

  private assertUnprotected() {
    if (this.isProtected) throw new Refusal("AccessDenied", "You cannot perform the requested operation.");
  }

  /** The new sheet is not shown, as in Excel. */
  addSheet(name: string) {
    this.assertUnprotected();
    if (!/^(?!')[^\\/?*[\]:]{1,31}(?<!')$/.test(name))
      throw new Refusal("InvalidArgument", "That is no sheet name.");
    if (this.findSheet(name))
      throw new Refusal("ItemAlreadyExists", "A resource with the same name already exists.");
    const sheet = univer.mergeWorksheetSnapshotWithDefault({ id: crypto.randomUUID(), name, ...NEW_SHEET });
    this.api.syncExecuteCommand("sheet.mutation.insert-sheet", {
      unitId: this.id,
      index: this.sheets.length,
      sheet,
    });
    return this.sheet(name);
  }

  removeSheet(sheet: Sheet) {
    this.assertUnprotected();
    if (this.sheets.length === 1) throw new Refusal("InvalidOperation", "A workbook needs one sheet.");
    if (sheet === this.activeSheet) this.sheets.find((other) => other !== sheet)?.activate();
    this.view.deleteSheet(sheet.view);
  }

  get tables() {
    return this.sheets.flatMap(({ tables }) => tables);
  }

  followTables() {
    for (const sheet of this.sheets) sheet.followTables();
  }

  findTable(nameOrId: string) {
    for (const sheet of this.known.values()) {
      const table = sheet.tables.find(({ name, id }) => id === nameOrId || sameName(name, nameOrId));
      if (table && this.view.getWorkbook().getSheetBySheetId(sheet.id)) return table;
    }
    return undefined;
  }

  table(nameOrId: string) {
    return this.findTable(nameOrId) ?? Refusal.notFound(`the table "${nameOrId}"`);
  }

  get selection() {
    const range = this.view.getActiveRange()?.getRange();
    const area = range
      ? between(range.startRow, range.startColumn, range.endRow, range.endColumn)
      : cellAt(0, 0);
    return { sheet: this.activeSheet, area };
  }

  select({ view }: Sheet, area: Area) {
    const [bottom, right] = [
      Math.min(lastRow(area), view.getMaxRows() - 1),
      Math.min(lastColumn(area), view.getMaxColumns() - 1),
    ];
    const { row, column, rows, columns } = between(area.row, area.column, bottom, right);
    view.getRange(row, column, rows, columns).activate();
    const seen = view.getVisibleRange();
    const isHidden =
      seen &&
      (row < seen.startRow || row >= seen.endRow || column < seen.startColumn || column >= seen.endColumn);
    if (isHidden) view.scrollToCell(Math.max(0, row - 3), Math.max(0, column - 3));
  }
}
