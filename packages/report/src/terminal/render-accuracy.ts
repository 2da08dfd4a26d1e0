import type { Accuracy, Auroc, Proportion } from "@faultpath/pipeline";
import { count, number, percent, rateOf } from "../wording/phrases";
import { plain } from "../wording/plain";
import { paragraphs, table, wrap } from "./layout";
import { createStyle, type TerminalOptions } from "./style";

type Row = string[] | undefined;

const SHOWN_IDS = 10;

function rate(name: string, value: Proportion): Row {
  if (value.total === 0) return undefined;
  const [low, high] = value.interval.map((end) => Math.round(end * 100));
  return [name, rateOf(value), `${low}-${high}%`, `${number(value.count)} of ${number(value.total)}`];
}

function area(name: string, auroc: Auroc | null): Row {
  return auroc ? [name, auroc.value.toFixed(2), auroc.interval.map((end) => end.toFixed(2)).join("-"), ""] : undefined;
}

/** The figures of `eval`, each with its interval and with its baselines beneath it. */
export function renderAccuracy(
  { runs, detection, location, root_cause }: Accuracy,
  options: TerminalOptions = {},
): string {
  const style = createStyle(options);
  const baseline = (row: Row): Row =>
    row?.map((cell, column) => style.dim(column === 0 ? `  baseline: ${cell}` : cell));
  const section = (title: string, rows: Row[]) => [
    [""],
    [style.bold(title)],
    ...rows.filter((row) => row !== undefined).map(([name, ...cells]) => [`  ${name}`, ...cells]),
  ];
  const rows = [[style.bold(count(runs, "labelled run")), "score", "95% interval", "runs"]];
  if (detection) {
    const { tool_error, length_auroc } = detection.baselines;
    rows.push(
      ...section("Which runs failed", [
        rate("failed runs flagged", detection.failed_flagged),
        baseline(rate("any tool error", tool_error.failed_flagged)),
        rate("successful runs flagged", detection.ok_flagged),
        baseline(rate("any tool error", tool_error.ok_flagged)),
        rate("successful runs called failed", detection.ok_called_failed),
        area("AUROC of risk", detection.risk_auroc),
        baseline(area("the run's length", length_auroc)),
      ]),
    );
  }
  if (location) {
    const { random_step, best_constant, first_error, commonest_agent } = location.baselines;
    rows.push(
      ...section("Where, when told that the run failed", [
        rate("exact step", location.exact_step),
        rate("  among findings", location.findings),
        rate("  among guesses", location.guesses),
        baseline(location.exact_step.total > 0 ? ["a random step", percent(random_step), ""] : undefined),
        baseline(rate("always the same step", best_constant)),
        baseline(rate("the first call that failed", first_error)),
        rate("right agent", location.right_agent),
        baseline(rate("always the same agent", commonest_agent)),
      ]),
    );
  }
  if (root_cause) {
    rows.push(
      ...section("Why", [
        rate("right root cause", root_cause.right),
        baseline(rate("always the same cause", root_cause.baselines.commonest)),
        rate("a cause marked wrong is avoided", root_cause.avoided),
      ]),
    );
  }
  return paragraphs([table(rows), falseAlarms(detection?.false_alarms ?? [], options)]);
}

function falseAlarms(ids: readonly string[], options: TerminalOptions): string[] {
  const more = ids.length > SHOWN_IDS ? ` and ${number(ids.length - SHOWN_IDS)} more, with --json` : "";
  const lead = `${createStyle(options).bold("False alarms")}  `;
  return wrap(plain(ids.slice(0, SHOWN_IDS).join(", ")) + more, options.width, lead);
}
