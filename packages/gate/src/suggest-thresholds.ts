import { measureKpis, type RunRecord, wrongByAHair } from "./measure-kpis";
import { fillSettings, type GateSettings, KPI_WINDOW, round } from "./settings";

/** A threshold that the record speaks against. Nothing acts on it but a person. */
export interface Suggestion {
  /** `gate.thresholds.auto_apply`, or a failure's id. */
  threshold_of: string;
  current: number;
  suggested: number;
  reason: string;
}

/** How many different inputs must point the same way. */
const REPEATED = 3;

export function suggestThresholds(runs: readonly RunRecord[], options: { settings?: GateSettings } = {}): Suggestion[] {
  const latest = runs.slice(-KPI_WINDOW);
  return [...forTheGate(latest, options.settings), ...forFailures(latest)];
}

function forTheGate(runs: RunRecord[], settings: GateSettings | undefined): Suggestion[] {
  const rate = measureKpis(runs, { settings }).find((kpi) => kpi.name === "rollback_rate");
  const current = fillSettings(settings).thresholds.auto_apply;
  const scores = runs.filter((run) => run.auto_apply === "rollback").map((run) => run.gate_score ?? 0);
  const highest = Math.max(0, ...scores);
  if (rate?.met !== false || highest < current || highest >= 1) return [];
  return [
    {
      threshold_of: "gate.thresholds.auto_apply",
      current,
      suggested: (Math.floor(round(highest * 100)) + 1) / 100,
      reason: `${scores.length} of ${rate.observations} automatic applies were rolled back, with scores up to ${highest}.`,
    },
  ];
}

function forFailures(runs: RunRecord[]): Suggestion[] {
  const distinct = [...new Map(runs.filter((run) => run.label).map((run) => [run.input, run])).values()];
  const mistakes = distinct.flatMap((run) =>
    wrongByAHair(run).map((finding) => ({ ...finding, missed: run.label?.failed })),
  );
  return [...new Set(mistakes.map((mistake) => mistake.failure))].flatMap((failure) => {
    const own = mistakes.filter((mistake) => mistake.failure === failure);
    const last = own.at(-1);
    if (!last || own.length < REPEATED || own.some((mistake) => mistake.missed !== last.missed)) return [];
    const confidences = own.map((mistake) => mistake.confidence);
    const suggested = last.missed ? Math.min(...confidences) : round(Math.max(...confidences) + 0.05);
    const reason = last.missed
      ? `It fell just short on ${own.length} runs that had failed.`
      : `It only just fired on ${own.length} runs that had gone well.`;
    return [{ threshold_of: failure, current: last.threshold, suggested, reason }];
  });
}
