import type { Chart } from "../objects/chart";
import type { Range } from "../objects/range";
import { areaText } from "./addresses";

const shown = (range?: Range) =>
  range?.sheet.map(range.area, (row, column) => range.sheet.shownAt(row, column)).flat() ?? [];

/** A chart with the values that its cells hold now. */
export function chartData({ type, title, axes, legend, series, place }: Chart) {
  return {
    type,
    title: title.text,
    categoryTitle: axes.categoryAxis.title.text,
    valueTitle: axes.valueAxis.title.text,
    valueFormat: axes.valueAxis.numberFormat,
    topDown: axes.categoryAxis.reversePlotOrder,
    place: areaText(place),
    categories: shown(series.items[0]?.xRange),
    legend: series.items
      .filter((_, index) => legend.visible && legend.legendEntries.getItemAt(index).visible)
      .map(({ name }) => name),
    series: series.items.map(({ name, format, range, xRange }) => ({
      name,
      color: format.line.color ?? format.fill.color,
      values: range?.values.flat() ?? [],
      x: xRange?.values.flat() ?? [],
    })),
  };
}

export type ChartData = ReturnType<typeof chartData>;
