import type { Diagnosis, Status } from "@faultpath/pipeline";
import type { Buckets, Trend } from "./backend";

const BUCKETS = 24;

/** Equal stretches of time that cover the runs, if all of them say when they started and those times differ. */
export function bucketsOf(diagnoses: readonly Diagnosis[]): Buckets | undefined {
  const times = diagnoses.map(({ run }) => run.started_at ?? Number.NaN);
  const start = times.reduce((a, b) => Math.min(a, b), Infinity);
  const span = times.reduce((a, b) => Math.max(a, b), -Infinity) - start;
  return span > 0 ? { start, width_ms: Math.floor(span / BUCKETS) + 1, count: BUCKETS } : undefined;
}

export function countIn({ start, width_ms, count }: Buckets, diagnoses: readonly Diagnosis[]): number[] {
  const indexes = diagnoses.map(({ run }) => Math.floor(((run.started_at ?? start) - start) / width_ms));
  return Array.from({ length: count }, (_, bucket) => indexes.filter((index) => index === bucket).length);
}

export function trendOf(buckets: Buckets, diagnoses: readonly Diagnosis[]): Trend {
  const of = (status: Status) =>
    countIn(
      buckets,
      diagnoses.filter((diagnosis) => diagnosis.status === status),
    );
  return {
    buckets,
    series: { failed: of("failed"), degraded: of("degraded"), healthy: of("healthy"), unknown: of("unknown") },
  };
}
