const DEFAULTS = {
  weights: { priority: 0.35, effectiveness: 0.3, root_confidence: 0.2, safety: 0.15 },
  thresholds: { auto_apply: 0.85, staged_review: 0.65 },
  kpi_targets: {
    threshold_boundary_rate: 0.05,
    fix_dominance: 0.6,
    failure_monotonicity: 0.9,
    rollback_rate: 0.1,
    no_regression_rate: 0.95,
    causal_consistency_rate: 0.9,
  },
};

/** The parts of a fix's effectiveness, and the number of failures that a fix must remove to earn all of the third. */
export const EFFECTIVENESS = { kept: 0.6, notRolledBack: 0.3, mitigated: 0.1, fullMitigation: 5 };

/** With fewer observations than this, a track record is discounted and a KPI is not given. */
export const ENOUGH = 5;

/** KPIs look at this many of the latest runs. */
export const KPI_WINDOW = 30;

/** A confidence this close to its threshold was judged by a hair. */
export const HAIR = 0.1;

export type FullSettings = typeof DEFAULTS;

/** The `gate` section of the policy. */
export type GateSettings = { [Section in keyof FullSettings]?: Partial<FullSettings[Section]> };

export function fillSettings(settings: GateSettings | undefined): FullSettings {
  if (!settings) return DEFAULTS;
  const fill = <Section extends object>(defaults: Section, given: Partial<Section> = {}): Section => ({
    ...defaults,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  });
  return {
    weights: fill(DEFAULTS.weights, settings.weights),
    thresholds: fill(DEFAULTS.thresholds, settings.thresholds),
    kpi_targets: fill(DEFAULTS.kpi_targets, settings.kpi_targets),
  };
}

export const round = (value: number) => Number(value.toFixed(4));
