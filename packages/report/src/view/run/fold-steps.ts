/** Steps from the first to the last, both included. */
export type Span = [first: number, last: number];

export type Row = { step: number } | { hidden: Span };

const UNFOLDED_RUN = 120;
const CONTEXT = 3;

export const around = (step: number): Span => [step - CONTEXT, step + CONTEXT];

/** What a timeline draws. A long run shows only `shown` and its two ends, so its size does not slow the page. */
export function foldSteps(total: number, shown: readonly Span[]): Row[] {
  const spans: Span[] = total <= UNFOLDED_RUN ? [[1, total]] : [around(1), ...shown, around(total)];
  const rows: Row[] = [];
  let next = 1;
  for (const [first, last] of spans.toSorted((a, b) => a[0] - b[0])) {
    // Folding a step or two would save no room.
    if (first - next > 2) {
      rows.push({ hidden: [next, first - 1] });
      next = first;
    }
    for (; next <= Math.min(last, total); next++) rows.push({ step: next });
  }
  return rows;
}
