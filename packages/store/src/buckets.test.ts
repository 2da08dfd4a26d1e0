import fc from "fast-check";
import { expect, it } from "vitest";
import { bucketsOver, periodsOf } from "./buckets";

it("splits any period into at most 32 parts with no gap and no overlap", () => {
  const instant = fc.integer({ min: 0, max: 2 ** 48 });
  fc.assert(
    fc.property(instant, instant, (since, length) => {
      const until = since + length + 1;
      const periods = periodsOf(bucketsOver(since, until - 1), { since, until });
      expect(periods.length).toBeLessThanOrEqual(32);
      expect([...periods.map((period) => period.since), until]).toEqual([
        since,
        ...periods.map((period) => period.until),
      ]);
    }),
  );
});

it("shows a day in hours", () => {
  expect(bucketsOver(0, 86_399_999)).toEqual({ start: 0, width_ms: 3_600_000, count: 24 });
});
