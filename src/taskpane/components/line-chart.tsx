import type { VNode } from "preact";
import { formatCompact } from "../locale";
import { linearAxis, logAxis } from "./axis";

export type Point = [x: number, y: number];

export interface Line {
  name: string;
  points: Point[];
  /** A point to ring. */
  chosen?: Point;
}

interface Props {
  title: string;
  xTitle: string;
  lines: Line[];
  /** Measurements: each gets a dot, and both axes are logarithmic. */
  measured?: boolean;
  marker?: { x: number; name: string };
  bands?: { name: string; spans: Point[] };
  formatX?(value: number): string;
}

const [WIDTH, HEIGHT] = [320, 150];
const PLOT = { left: 38, right: WIDTH - 16, top: 16, bottom: HEIGHT - 32 };
const DASHES = ["", "6 3", "2 3", "9 3 2 3", "12 4", "1 4"];

function stroke(index: number): Record<string, string | undefined> {
  return { stroke: `var(--series-${index})`, "stroke-dasharray": DASHES[index] };
}

/** Each line has its own dashes as well as its colour. */
export function LineChart({
  title,
  xTitle,
  lines,
  measured,
  marker,
  bands,
  formatX = formatCompact,
}: Props): VNode {
  const all = lines.flatMap(({ points }) => points);
  const xs = [...all.map(([x]) => x), ...(marker ? [marker.x] : [])];
  const ys = all.map(([, y]) => y);
  const [across, up] = measured ? [logAxis(xs), logAxis(ys)] : [linearAxis(xs, true), linearAxis(ys)];
  const xOf = (value: number): number =>
    PLOT.left + Math.min(1, across.place(value)) * (PLOT.right - PLOT.left);
  const yOf = (value: number): number => PLOT.bottom - up.place(value) * (PLOT.bottom - PLOT.top);
  const spans = bands?.spans.filter(([from]) => across.place(from) < 1) ?? [];
  return (
    <figure class="lines">
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${title}. Across: ${xTitle}.`}>
        {spans.map(([from, to]) => (
          <rect
            class="band"
            x={xOf(from)}
            width={xOf(to) - xOf(from)}
            y={PLOT.top}
            height={PLOT.bottom - PLOT.top}
          />
        ))}
        {up.ticks.map((tick) => (
          <>
            <line class="grid" x1={PLOT.left} x2={PLOT.right} y1={yOf(tick)} y2={yOf(tick)} />
            <text x={PLOT.left - 4} y={yOf(tick) + 4} text-anchor="end">
              {formatCompact(tick)}
            </text>
          </>
        ))}
        {across.ticks.map((tick) => (
          <text x={xOf(tick)} y={PLOT.bottom + 14} text-anchor="middle">
            {formatX(tick)}
          </text>
        ))}
        <text x={(PLOT.left + PLOT.right) / 2} y={HEIGHT - 3} text-anchor="middle">
          {xTitle}
        </text>
        {marker && (
          <>
            <line class="marker" x1={xOf(marker.x)} x2={xOf(marker.x)} y1={PLOT.top - 3} y2={PLOT.bottom} />
            <text x={Math.min(xOf(marker.x), WIDTH - 36)} y={PLOT.top - 6} text-anchor="middle">
              {marker.name}
            </text>
          </>
        )}
        {lines.map(({ points, chosen }, index) => (
          <g>
            <polyline {...stroke(index)} points={points.map(([x, y]) => `${xOf(x)},${yOf(y)}`).join(" ")} />
            {measured &&
              points.map(([x, y]) => (
                <circle cx={xOf(x)} cy={yOf(y)} r={2.5} fill={`var(--series-${index})`} />
              ))}
            {chosen && <circle class="ring" cx={xOf(chosen[0])} cy={yOf(chosen[1])} r={6} />}
          </g>
        ))}
      </svg>
      <ul class="legend">
        {lines.map(({ name }, index) => (
          <li>
            <svg class="key" viewBox="0 0 22 8" aria-hidden="true">
              <polyline {...stroke(index)} points="0,4 22,4" />
            </svg>
            {name}
          </li>
        ))}
        {spans.length > 0 && (
          <li>
            <span class="swatch band" />
            {bands?.name}
          </li>
        )}
        {lines.some(({ chosen }) => chosen) && <li>○ Operating point</li>}
      </ul>
    </figure>
  );
}
