import type { Comparison } from "@faultpath/pipeline";
import { comparisonRows, comparisonVerdict } from "../wording/comparison-rows";
import { count } from "../wording/phrases";
import { plain } from "../wording/plain";
import { paragraphs, table } from "./layout";
import { createStyle, type TerminalOptions } from "./style";

export function renderComparison(comparison: Comparison, options: TerminalOptions = {}): string {
  const style = createStyle(options);
  const { before, after } = comparison.failed;
  const paints = { worse: style.bad, better: style.good, chance: style.dim };
  const header = ["", `before, ${count(before.total, "run")}`, `after, ${count(after.total, "run")}`, "change"];
  const rows = comparisonRows(comparison).map((row) => [
    plain(row.name),
    row.before,
    row.after,
    paints[row.verdict ?? "chance"](row.change),
  ]);
  return paragraphs([
    table([header.map((cell) => cell && style.bold(cell)), ...rows]),
    [comparisonVerdict(comparison)],
  ]);
}
