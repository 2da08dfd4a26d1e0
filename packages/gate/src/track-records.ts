import type { FixType } from "@faultpath/atlas";
import type { TrackRecord, TrackRecords } from "@faultpath/autofix";
import type { Decision } from "./judge";
import { EFFECTIVENESS, ENOUGH, round } from "./settings";

/** What really came of one fix. A prediction is never an outcome. */
export interface Outcome {
  fix_id: string;
  target_failure: string;
  fix_type: FixType;
  source: "replay" | "runner" | "person";
  decision: Decision;
  failures_mitigated: number;
  /** Digests of what it was observed on. An outcome with none that is new repeats an earlier one, and does not count. */
  observed_on: string[];
}

/** Each fix's effectiveness, from outcomes and from totals kept elsewhere, discounted while the attempts are few. */
export function buildTrackRecords(outcomes: readonly Outcome[], imported: TrackRecords = {}): TrackRecords {
  const totals = new Map<string, Map<string, TrackRecord[]>>();
  const add = (failure: string, type: string, record: TrackRecord) => {
    const types = totals.get(failure) ?? new Map<string, TrackRecord[]>();
    totals.set(failure, types.set(type, [...(types.get(type) ?? []), record]));
  };
  for (const [failure, types] of Object.entries(imported)) {
    for (const [type, record] of Object.entries(types)) add(failure, type, record);
  }
  const seen = new Set<string>();
  for (const outcome of outcomes) {
    const known = seen.size;
    for (const digest of outcome.observed_on) {
      seen.add([outcome.fix_id, outcome.source, outcome.decision, digest].join(" "));
    }
    if (seen.size > known) add(outcome.target_failure, outcome.fix_type, asRecord(outcome));
  }
  return Object.fromEntries(
    [...totals].map(([failure, types]) => [
      failure,
      Object.fromEntries([...types].map(([type, records]) => [type, pool(records)])),
    ]),
  );
}

function asRecord({ decision, failures_mitigated: mitigated }: Outcome): TrackRecord {
  const rollbacks = Number(decision === "rollback");
  const effectiveness =
    EFFECTIVENESS.kept * Number(decision === "keep") +
    EFFECTIVENESS.notRolledBack * (1 - rollbacks) +
    EFFECTIVENESS.mitigated * Math.min(mitigated / EFFECTIVENESS.fullMitigation, 1);
  return { attempts: 1, rollbacks, effectiveness };
}

function pool(records: TrackRecord[]): TrackRecord {
  const sum = (value: (record: TrackRecord) => number) => records.reduce((total, record) => total + value(record), 0);
  const attempts = sum((record) => record.attempts);
  // The attempts that are lacking count as 0.5, which says nothing.
  const lacking = Math.max(ENOUGH - attempts, 0);
  const earned = sum((record) => record.attempts * record.effectiveness);
  return {
    attempts,
    rollbacks: sum((record) => record.rollbacks),
    effectiveness: round((earned + 0.5 * lacking) / (attempts + lacking)),
  };
}
