/** Pieces that written sheets share. */
import type { Area, PlannedCell, RichCell, SeriesPlan, SheetPlan } from "./plan";
import { SERIES_COLORS, type StyleName, STYLES } from "./styles";

const BODY_POINTS = 11;
const LINE_SPACING = 1.38;

/** Adds wrapped text across the first `span` columns, in a row tall enough for it. */
export function addParagraph(
  plan: SheetPlan,
  text: string,
  style: StyleName,
  span = plan.columnWidths.length,
): void {
  const points = STYLES[style].size ?? BODY_POINTS;
  const width = plan.columnWidths.slice(0, span).reduce((total, each) => total + each, 0);
  const lines = Math.ceil((text.length * points) / BODY_POINTS / width) || 1;
  (plan.rowHeights ??= {})[plan.rows.length] = Math.min(409, Math.ceil(lines * points * LINE_SPACING) + 3);
  plan.rows.push([{ value: text, style, span }]);
}

/** The first `labelColumns` are set to the left, and the figures after them to the right. */
export function headerRow(names: string[], labelColumns = 1): RichCell[] {
  return names.map((value, column) => ({ value, style: column < labelColumns ? "header" : "headerRight" }));
}

export function blankRows(count: number): PlannedCell[][] {
  return Array.from({ length: count }, () => []);
}

/** A chart's series from adjoining columns, each in a colour of its own. `first` is the first one's cells. */
export function seriesFrom(first: Area, names: string[]): SeriesPlan[] {
  return names.map((name, index) => ({
    name,
    values: { ...first, column: first.column + index },
    color: SERIES_COLORS[index] ?? "none",
  }));
}
