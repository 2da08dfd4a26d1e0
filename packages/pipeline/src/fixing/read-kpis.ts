import type { TrackRecords } from "@faultpath/autofix";
import { buildTrackRecords, type Kpi, measureKpis, type Suggestion, suggestThresholds } from "@faultpath/gate";
import { readImportedLearning } from "../state/imported-learning";
import type { StateOptions } from "../state/places";
import { readPolicy } from "../state/read-policy";
import { readState } from "../state/with-state";

export interface KpiReport {
  kpis: Kpi[];
  /** What `useLearning` would go by. */
  track_records: TrackRecords;
  suggestions: Suggestion[];
}

/** The pipeline's health, from the project's history. */
export async function readKpis(options: StateOptions & { learningDir?: string } = {}): Promise<KpiReport> {
  const { places, history } = await readState(options);
  const settings = (await readPolicy(places)).policy.gate;
  return {
    kpis: measureKpis(history.runs, { settings }),
    track_records: buildTrackRecords(history.outcomes, await readImportedLearning(options.learningDir)),
    suggestions: suggestThresholds(history.runs, { settings }),
  };
}
