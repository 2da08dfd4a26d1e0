export { type Fix, type Gate, type GateMode, type GateOptions, gateFixes } from "./gate-fixes";
export { type Decision, judge, type Regression, type Situation, type Verdict } from "./judge";
export { type Kpi, type KpiName, measureKpis, type RunRecord } from "./measure-kpis";
export { predict } from "./predict";
export type { GateSettings } from "./settings";
export { type Suggestion, suggestThresholds } from "./suggest-thresholds";
export { buildTrackRecords, type Outcome } from "./track-records";
