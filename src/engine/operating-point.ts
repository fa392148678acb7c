/** The load at which a system should be priced: the most that it serves within latency limits. */
import { type Decimal, inWords } from "./decimal";
import { BadInput, NoAnswer } from "./problems";

export const METRICS = ["ttft", "tpot", "latency"] as const;
export type Metric = (typeof METRICS)[number];
const METRIC_NAMES: Record<Metric, string> = { ttft: "TTFT", tpot: "TPOT", latency: "Latency" };

/** Milliseconds, by metric and then by percentile, such as "99". */
export type Latencies = Record<Metric, Record<string, Decimal>>;

export interface SweepLevel {
  /** Concurrency or request rate. */
  level: Decimal;
  tokensPerSecond: Decimal;
  chips: Decimal | null;
  failed: Decimal | null;
  latencies: Latencies;
}

export type LatencyLimits = Record<`${Metric}Ms`, Decimal | undefined> & { percentile: Decimal };

export interface OperatingPoint extends SweepLevel {
  rule: "Before first violation" | "Best passing";
  note: string;
}

export function latencyName(metric: Metric, percentile: Decimal | string): string {
  return `${METRIC_NAMES[metric]} p${percentile}`;
}

export function latencyAt(level: SweepLevel, metric: Metric, percentile: Decimal): Decimal | null {
  return level.latencies[metric][percentile.toString()] ?? null;
}

export function limitedMetrics(limits: LatencyLimits): Metric[] {
  return METRICS.filter((metric) => limits[`${metric}Ms`]);
}

function requireMeasured(sweep: SweepLevel[], metric: Metric, percentile: Decimal): void {
  const gap = sweep.find((level) => level.tokensPerSecond.gt(0) && !latencyAt(level, metric, percentile));
  if (!gap) return;
  const name = latencyName(metric, percentile);
  const measured = [...new Set(sweep.flatMap((level) => Object.keys(level.latencies[metric])))];
  if (measured.includes(percentile.toString())) {
    throw new BadInput(`${name} is blank or 0 at level ${inWords(gap.level)}: fill it in or remove the row.`);
  }
  throw new BadInput(
    measured.length > 0
      ? `${name} was not measured: set percentile to ${measured.join(" or ")}, or leave out that limit.`
      : `${name} was not measured: add a column with its percentile and unit, "${name} (ms)", or leave out that limit.`,
  );
}

/** What a level does wrong, or undefined where it meets the limits. */
function violationOf(level: SweepLevel, limits: LatencyLimits): string | undefined {
  if (level.tokensPerSecond.isZero()) return "made no tokens";
  for (const metric of METRICS) {
    const [limit, measured] = [limits[`${metric}Ms`], latencyAt(level, metric, limits.percentile)];
    if (limit && measured?.gt(limit)) {
      return `has ${latencyName(metric, limits.percentile)} of ${inWords(measured)} ms, over the limit of ${inWords(limit)}`;
    }
  }
  return undefined;
}

function inOrder(levels: SweepLevel[]): SweepLevel[] {
  const sweep = [...levels].sort((a, b) => a.level.cmp(b.level));
  const repeat = sweep.find(({ level }, index) => sweep[index + 1]?.level.eq(level));
  if (!repeat) return sweep;
  throw new BadInput(
    `Level ${inWords(repeat.level)} repeats, so the sweep holds several configurations: keep one, with FILTER for instance.`,
  );
}

function failureNote(point: SweepLevel, sweep: SweepLevel[]): string {
  if (point.failed?.gt(0)) return `${inWords(point.failed)} of this level's requests failed.`;
  const other = sweep.find(({ failed }) => failed?.gt(0));
  return other ? `Requests failed at level ${inWords(other.level)}.` : "";
}

/** The level before the first that breaks a limit; then any level that passes with more throughput. */
export function operatingPoints(
  levels: SweepLevel[],
  limits: LatencyLimits,
): [OperatingPoint, ...OperatingPoint[]] {
  const limited = limitedMetrics(limits);
  if (limited.length === 0) throw new BadInput("No limit is given: enter ttftMs, tpotMs or latencyMs.");
  const sweep = inOrder(levels);
  for (const metric of limited) requireMeasured(sweep, metric, limits.percentile);

  const violator = sweep.find((level) => violationOf(level, limits));
  const violation = violator ? `${inWords(violator.level)} ${violationOf(violator, limits)}` : "";
  const before = sweep[(violator ? sweep.indexOf(violator) : sweep.length) - 1];
  const [best] = sweep
    .filter((level) => !violationOf(level, limits))
    .sort((a, b) => b.tokensPerSecond.cmp(a.tokensPerSecond));
  if (!best) throw new NoAnswer(`No level meets the limits, as even level ${violation}: relax them.`);

  const point = (rule: OperatingPoint["rule"], level: SweepLevel, note: string): OperatingPoint => ({
    ...level,
    rule,
    note: `${note} ${failureNote(level, sweep)}`.trim(),
  });
  const bestPoint = point(
    "Best passing",
    best,
    before?.level.gt(best.level)
      ? `Throughput is lower at level ${inWords(before.level)}: measure that level again.`
      : `It passes although level ${violation}: measure level ${inWords((violator ?? best).level)} again.`,
  );
  if (!before) return [bestPoint];
  const answer = point(
    "Before first violation",
    before,
    violator ? `Level ${violation}.` : "No level reached the limit, so a higher one may be cheaper.",
  );
  return best.tokensPerSecond.gt(before.tokensPerSecond) ? [answer, bestPoint] : [answer];
}
