export { applyChanges } from "./apply-changes";
export type { Action, FixPlan, PlannedFix, PolicyChange, Priority, TrackRecord, TrackRecords } from "./fix-plan";
export { type Edit, planEdit } from "./plan-edit";
export { type PlanOptions, planFixes } from "./plan-fixes";
