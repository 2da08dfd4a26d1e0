import type { Fix } from "@faultpath/gate";
import { findingsOf, type Trial } from "../evaluation/evaluation";
import { addOutcomes, type Change, type StoredRun } from "../state/history";
import { readPatch, writePatch } from "../state/patch-files";
import type { LockedState } from "../state/with-state";
import type { FixOptions, FixStatus } from "./fix-result";
import type { Proposal } from "./propose-fixes";
import type { ExplainedResolution } from "./run-diagnosis";
import { tryFixes } from "./try-fixes";

/** The KPIs read only the last 30. */
const RUNS_KEPT = 200;

/** What was diagnosed. */
export interface Subject {
  diagnosis: ExplainedResolution;
  digest: string;
  label?: StoredRun["label"];
}

export interface Acted {
  trial: Trial | undefined;
  statuses: Map<Fix, FixStatus>;
}

/** Does what the gate allows, stores each fix for a person to act on, and records the run. */
export async function actOnProposal(
  state: LockedState,
  proposal: Proposal,
  subject: Subject,
  options: FixOptions,
): Promise<Acted> {
  const { history, places } = state;
  const { current, fixes, gate, edits } = proposal;
  const { failures, root_ranking: roots, explanation } = subject.diagnosis;
  const before = { failure_count: failures.length, root: roots[0]?.id ?? null, failures: failures.map(({ id }) => id) };
  const isRejected = (fix: Fix) => history.rejected.includes(fix.id);

  const mayApply = options.autoApply && gate.mode === "auto_apply" && edits.length > 0 && !edits.some(isRejected);
  const attempt = { ...options, current, fixes: edits, before, observedOn: subject.digest, trial: proposal.trial };
  const { change, trial }: { change?: Change; trial?: Trial } = mayApply
    ? await tryFixes(state, { ...attempt, by: "gate" })
    : { trial: proposal.trial };
  const decision = trial?.evaluation.decision;
  const tested = trial && trial.evaluation.method !== "prediction" ? trial.evaluation : undefined;

  function statusOf(fix: Fix, wasStaged: boolean): FixStatus {
    if (fix.kind !== "edit") return fix.kind;
    if (isRejected(fix)) return "rejected";
    if (change) return decision === "keep" ? "applied" : decision === "review" ? "staged" : "rolled_back";
    if (tested?.decision === "rollback") return "proposed";
    return wasStaged || fix.mode === "staged_review" || gate.mode === "staged_review" ? "staged" : "proposed";
  }
  const statuses = new Map<Fix, FixStatus>();
  for (const fix of fixes) {
    const stored = await readPatch(places, fix.id);
    const status = statusOf(fix, stored?.staged ?? false);
    statuses.set(fix, status);
    // What is under review, and perhaps amended, is not overwritten unless there is news of it.
    if (stored && (fix.kind !== "edit" || (stored.staged && !tested && !change))) continue;
    const findings = tested && fix.kind === "edit" ? findingsOf(tested) : (stored?.patch.findings ?? []);
    const kept = stored?.staged && !change ? stored.patch.fix : fix;
    await writePatch(places, { version: 1, fix: kept, explanation, before, findings }, { staged: status === "staged" });
  }

  addOutcomes(history, trial?.outcomes ?? []);
  history.runs = history.runs.slice(1 - RUNS_KEPT).concat({
    input: subject.digest,
    root: before.root,
    failure_count: before.failure_count,
    fix_ids: fixes.map((fix) => fix.id),
    gate_score: gate.score,
    applied: change?.state === "applied" ? edits.map((fix) => fix.target_failure) : [],
    change: change?.id,
    auto_apply: change && decision,
    hard_regression: tested && tested.decision === "rollback",
    label: subject.label,
  });
  await state.save();
  return { trial, statuses };
}
