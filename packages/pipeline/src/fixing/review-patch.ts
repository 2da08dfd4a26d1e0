import { evaluateByReplay } from "../evaluation/by-replay";
import { type Evaluation, findingsOf, subjectOf } from "../evaluation/evaluation";
import { openProject } from "../project";
import { digestOf } from "../replay/digest";
import { addOutcomes } from "../state/history";
import { writePatch } from "../state/patch-files";
import type { StateOptions } from "../state/places";
import { readPolicy } from "../state/read-policy";
import { StateError } from "../state/state-error";
import { withState } from "../state/with-state";
import { diffOf } from "./draft-change";
import type { FixOptions } from "./fix-result";
import { findPatch, type Patch, type PatchDetail } from "./patches";
import { tryFixes } from "./try-fixes";

export type ApproveOptions = Omit<FixOptions, "topK" | "useLearning" | "learningDir" | "autoApply" | "record">;

export interface Approval extends PatchDetail {
  /** Whether this call changed the policy, and the change was kept. */
  applied: boolean;
  evaluation: Evaluation | null;
}

/** Applies a stored fix, whatever its mode. With `against` or a runner, a hard regression still rolls it back. */
export function approvePatch(id: string, options: ApproveOptions = {}): Promise<Approval> {
  return withState(options, async (state) => {
    const { history, places } = state;
    const current = await readPolicy(places);
    const { patch, stored, isEdit } = await findPatch(state, current, id);
    if (!isEdit) return { ...patch, diff: null, applied: false, evaluation: null };

    const { fix, before, explanation } = stored;
    const replayed =
      options.against &&
      (await evaluateByReplay([fix], options.against, {
        current: current.policy,
        atlas: options.atlas ?? (await openProject(options)).atlas,
      }));
    const proposedBy = history.runs.findLast((run) => run.fix_ids.includes(fix.id));
    const observedOn = proposedBy?.input ?? digestOf(explanation);
    const attempt = { ...options, current, fixes: [fix], before, observedOn, trial: replayed };
    const { change, trial } = await tryFixes(state, { ...attempt, by: "person" });
    const applied = change.state === "applied";

    addOutcomes(history, trial?.outcomes ?? []);
    if (trial && proposedBy) proposedBy.hard_regression = !applied;
    if (applied) {
      const approval = { source: "person", decision: "keep", failures_mitigated: 1 } as const;
      // One apply is one attempt: where it was tested, the test speaks for it.
      if (!trial?.outcomes.length)
        addOutcomes(history, [{ ...subjectOf(fix), ...approval, observed_on: ["approval"] }]);
      history.rejected = history.rejected.filter((other) => other !== fix.id);
      if (proposedBy && !proposedBy.applied.includes(fix.target_failure)) proposedBy.applied.push(fix.target_failure);
    }
    const findings = trial ? findingsOf(trial.evaluation) : stored.findings;
    await writePatch(places, { ...stored, findings }, { staged: false });
    await state.save();
    return {
      ...patch,
      findings,
      status: applied ? "applied" : "rolled_back",
      diff: diffOf(change.before, change.after),
      applied,
      evaluation: trial?.evaluation ?? null,
    };
  });
}

/** Takes a fix out of patches/. It is never staged or applied automatically again, though a person may still approve it. */
export function rejectPatch(id: string, options: StateOptions = {}): Promise<Patch> {
  return withState(options, async (state) => {
    const { patch, stored, isEdit } = await findPatch(state, await readPolicy(state.places), id);
    if (patch.status === "applied") {
      throw new StateError(
        "FAULTPATH_NO_SUCH_FIX",
        `${patch.id} is applied. Undo it with \`faultpath rollback ${patch.id}\`.`,
      );
    }
    state.history.rejected = [...new Set([...state.history.rejected, patch.id])];
    await state.save();
    await writePatch(state.places, stored, { staged: false });
    return { ...patch, status: isEdit ? "rejected" : patch.status };
  });
}
