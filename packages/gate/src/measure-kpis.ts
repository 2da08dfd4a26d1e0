import type { Decision } from "./judge";
import { ENOUGH, type FullSettings, fillSettings, type GateSettings, HAIR, KPI_WINDOW, round } from "./settings";

/** One pass of the pipeline, as the KPIs need it. */
export interface RunRecord {
  /** A digest of the input. */
  input: string;
  root: string | null;
  failure_count: number;
  gate_score: number | null;
  /** The failures whose fixes were applied and kept, by the gate or later by a person. */
  applied: string[];
  /** What came of an automatic apply, if there was one. */
  auto_apply?: Decision;
  /** Present if a replay or a runner judged the fixes. A prediction does not count. */
  hard_regression?: boolean;
  /** Present if a person said how the run really went. */
  label?: {
    failed: boolean;
    /** Each failure with a signal that held. */
    findings: { failure: string; confidence: number; threshold: number }[];
  };
}

export type KpiName = keyof FullSettings["kpi_targets"];

export interface Kpi {
  name: KpiName;
  /** What it is a share of. */
  description: string;
  /** Null while there is not enough data. */
  value: number | null;
  observations: number;
  target: number;
  direction: "under" | "over";
  met: boolean | null;
}

interface Definition extends Pick<Kpi, "description" | "direction"> {
  /** One entry for each observation: whether it counts towards the share. */
  observe(runs: RunRecord[]): boolean[];
}

const SPAN = 5;

const KPIS: Record<KpiName, Definition> = {
  threshold_boundary_rate: {
    description: "labelled runs that were judged wrongly by a hair",
    direction: "under",
    observe: (runs) => runs.filter((run) => run.label).map((run) => wrongByAHair(run).length > 0),
  },
  fix_dominance: {
    description: "applied fixes that were the commonest one",
    direction: "under",
    observe(runs) {
      const applied = runs.flatMap((run) => run.applied);
      const count = (id: string) => applied.filter((other) => other === id).length;
      const [commonest] = applied.toSorted((a, b) => count(b) - count(a));
      return applied.map((id) => id === commonest);
    },
  },
  failure_monotonicity: {
    description: "pairs of runs five apart in which failures did not grow",
    direction: "over",
    observe: (runs) => runs.slice(SPAN).map((run, index) => run.failure_count <= (runs[index]?.failure_count ?? 0)),
  },
  rollback_rate: {
    description: "automatic applies that were rolled back",
    direction: "under",
    observe: (runs) => runs.filter((run) => run.auto_apply).map((run) => run.auto_apply === "rollback"),
  },
  no_regression_rate: {
    description: "replayed or tested fixes with no hard regression",
    direction: "over",
    observe: (runs) => runs.filter((run) => run.hard_regression !== undefined).map((run) => !run.hard_regression),
  },
  causal_consistency_rate: {
    description: "windows of five runs in which a repeated input kept its root",
    direction: "over",
    observe: (runs) =>
      runs.slice(SPAN - 1).flatMap((_, start) => {
        const window = runs.slice(start, start + SPAN);
        const pairs = window.flatMap((a, index) =>
          window.slice(index + 1).flatMap((b) => (a.input === b.input ? [a.root === b.root] : [])),
        );
        return pairs.length > 0 ? [pairs.every(Boolean)] : [];
      }),
  },
};

/** The six KPIs over the latest runs, oldest first, against their targets. */
export function measureKpis(runs: readonly RunRecord[], options: { settings?: GateSettings } = {}): Kpi[] {
  const targets = fillSettings(options.settings).kpi_targets;
  const latest = runs.slice(-KPI_WINDOW);
  return (Object.keys(KPIS) as KpiName[]).map((name) => {
    const { description, direction, observe } = KPIS[name];
    const seen = observe(latest);
    const target = targets[name];
    const value = seen.length < ENOUGH ? null : round(seen.filter(Boolean).length / seen.length);
    const met = value === null ? null : direction === "under" ? value < target : value > target;
    return { name, description, value, observations: seen.length, target, direction, met };
  });
}

/** The findings whose thresholds, moved by a hair, would have set a wrong judgement right. */
export function wrongByAHair({ label }: RunRecord): NonNullable<RunRecord["label"]>["findings"] {
  if (!label) return [];
  const close = label.findings.filter(({ confidence, threshold }) => round(Math.abs(confidence - threshold)) <= HAIR);
  const diagnosed = label.findings.filter(({ confidence, threshold }) => confidence >= threshold);
  if (label.failed) return diagnosed.length === 0 ? close : [];
  return diagnosed.every((finding) => close.includes(finding)) ? diagnosed : [];
}
