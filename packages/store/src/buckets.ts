import type { Buckets, Period } from "./documents";

const MAX_BUCKETS = 32;
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WEEK = 7 * DAY;
const WIDTHS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, WEEK];

/** The narrowest round buckets that cover the instants from `first` to `last`. They start on the UTC clock. */
export function bucketsOver(first: number, last: number): Buckets {
  for (let rung = 0; ; rung++) {
    const width_ms = WIDTHS[rung] ?? WEEK * 2 ** (rung - WIDTHS.length + 1);
    const start = Math.floor(first / width_ms) * width_ms;
    const count = Math.max(Math.floor((last - start) / width_ms) + 1, 1);
    if (count <= MAX_BUCKETS) return { start, width_ms, count };
  }
}

/** The part of `period` that each bucket covers. */
export function periodsOf({ start, width_ms, count }: Buckets, period: Period): Required<Period>[] {
  return Array.from({ length: count }, (_, index) => ({
    since: Math.max(start + index * width_ms, period.since ?? Number.NEGATIVE_INFINITY),
    until: Math.min(start + (index + 1) * width_ms, period.until ?? Number.POSITIVE_INFINITY),
  }));
}
