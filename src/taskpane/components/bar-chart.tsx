import type { VNode } from "preact";

export interface Bar {
  label: string;
  /** The total, as it should read. */
  figure: string;
  /** One for each of the chart's series. */
  parts: number[];
}

interface Props {
  title: string;
  series: string[];
  bars: Bar[];
}

/** Stacked bars. Each series has its own hatching as well as its colour. */
export function BarChart({ title, series, bars }: Props): VNode {
  const longest = Math.max(
    ...bars.map(({ parts }) => parts.reduce((total, part) => total + Math.max(0, part), 0)),
  );
  return (
    <figure class="bars">
      <figcaption>{title}</figcaption>
      {bars.map(({ label, figure, parts }) => (
        <div>
          <div class="bar-label">
            <span>{label}</span>
            <span class="figure">{figure}</span>
          </div>
          <div class="bar" aria-hidden="true">
            {parts.map(
              (part, index) =>
                part > 0 && (
                  <span
                    class={`series-${index}`}
                    title={series[index]}
                    style={{ width: `${(100 * part) / longest}%` }}
                  />
                ),
            )}
          </div>
        </div>
      ))}
      {series.length > 1 && (
        <ul class="legend">
          {series.map((name, index) => (
            <li>
              <span class={`swatch series-${index}`} />
              {name}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}
