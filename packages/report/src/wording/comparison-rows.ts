import type { Comparison, Proportion, RateChange } from "@faultpath/pipeline";
import { number, rateOf } from "./phrases";

export interface ComparisonRow {
  name: string;
  before: string;
  after: string;
  change: string;
  /** Absent if the change is within chance. */
  verdict?: "worse" | "better";
}

export function comparisonRows({ failed, failures }: Comparison): ComparisonRow[] {
  const cell = (rate: Proportion) => `${rateOf(rate)} (${number(rate.count)})`;
  const row = (name: string, { before, after, change, within_chance, p_value }: RateChange): ComparisonRow => {
    const cells = { name, before: cell(before), after: cell(after) };
    if (change === "same") return { ...cells, change };
    if (within_chance) return { ...cells, change: `${change}, within chance` };
    const p = p_value < 0.001 ? "p < 0.001" : `p = ${p_value.toFixed(3)}`;
    return {
      ...cells,
      change: `${change}, ${p}`,
      verdict: change === "came" || change === "rose" ? "worse" : "better",
    };
  };
  return [row("failed runs", failed), ...failures.map((failure) => row(failure.id, failure))];
}

export function comparisonVerdict(comparison: Comparison): string {
  if (comparison.regressed) return "Worse: a rate grew by more than chance explains.";
  const rows = comparisonRows(comparison);
  if (rows.some((row) => row.verdict)) return "Better: a rate fell by more than chance explains, and none grew so.";
  if (rows.every((row) => row.change === "same")) return "No rate changed.";
  return "Every change is within chance. More runs would tell whether any is real.";
}
