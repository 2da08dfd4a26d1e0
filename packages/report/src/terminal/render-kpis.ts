import type { KpiReport } from "@faultpath/pipeline";
import { count, percent } from "../wording/phrases";
import { plain } from "../wording/plain";
import { paragraphs, table, wrap } from "./layout";
import { createStyle, type TerminalOptions } from "./style";

/** The KPIs against their targets, each fix's track record, and the thresholds that are suggested. */
export function renderKpis(report: KpiReport, options: TerminalOptions = {}): string {
  const style = createStyle(options);
  const kpis = report.kpis.map(({ name, value, observations, target, direction, met }) => [
    name,
    style.dim(`${direction} ${percent(target)}`),
    value === null ? style.dim("not enough data") : `${percent(value)} of ${observations}`,
    met === null ? "" : met ? style.good("met") : style.bad("missed"),
  ]);
  const records = Object.entries(report.track_records).flatMap(([failure, types]) =>
    Object.entries(types).map(([type, { effectiveness, attempts, rollbacks }]) => [
      plain(failure),
      style.dim(type),
      `${effectiveness}`,
      `${count(attempts, "attempt")}, ${count(rollbacks, "rollback")}`,
    ]),
  );
  const suggestions = report.suggestions.flatMap(({ threshold_of, current, suggested, reason }) =>
    wrap(`${threshold_of}: ${current} to ${suggested}. ${reason}`, options.width, "  "),
  );
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [style.bold(title), ...lines] : []);
  return paragraphs([
    section("KPIs over the last 30 runs of fix", table(kpis, "  ")),
    section("Effectiveness of fixes", table(records, "  ")),
    section("Thresholds to consider", suggestions),
  ]);
}
