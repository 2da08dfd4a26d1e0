import { join, resolve } from "node:path";
import { readText, writeText } from "../state/files";
import { addOutcomes, type Change, type History } from "../state/history";
import { completeId } from "../state/patch-files";
import type { StateOptions } from "../state/places";
import { StateError } from "../state/state-error";
import { withState } from "../state/with-state";

export interface RollbackOptions extends Omit<StateOptions, "policyFile"> {
  /** The fix to undo. By default, the last one applied. */
  id?: string;
  /** Restores the earlier policy even over an edit by hand, of which a copy is kept. */
  force?: boolean;
}

export interface Rollback {
  /** The fixes that were undone: all that were applied together. */
  rolled_back: string[];
  /** Relative to the root. */
  file: string;
  /** There was no policy before, so now there is none. */
  removed: boolean;
  /** Where `force` put the edited policy. */
  saved_copy?: string;
}

const idsOf = (change: Change) => change.fixes.map((fix) => fix.id);

/** Restores the policy's exact bytes, or its absence, from before a fix. */
export function rollback(options: RollbackOptions = {}): Promise<Rollback> {
  return withState(options, async (state) => {
    const { history, places } = state;
    const change = findChange(history, options.id);
    const file = resolve(places.root, change.file);
    const text = await readText(file);

    let copy: string | undefined;
    if (text !== change.after && text !== change.before) {
      if (!options.force) {
        throw new StateError(
          "FAULTPATH_POLICY_CHANGED",
          `${file} has been ${text === null ? "removed" : "edited"} since ${idsOf(change).join(", ")} was applied, and a ` +
            "rollback would undo that too. Take the fix out by hand (`faultpath patches show` has its diff), or add " +
            "--force, which keeps a copy of the edited file.",
        );
      }
      copy = text === null ? undefined : join(places.state, `policy-before-rollback-${change.id.slice(0, 8)}.yaml`);
      if (copy) await writeText(copy, text);
      // What recovery compares the file with, should this process die.
      change.after = text ?? change.after;
    }

    change.state = "undoing";
    countAgainst(history, change);
    await state.save();
    await writeText(file, change.before);
    change.state = "rolled_back";
    await state.save();
    return {
      rolled_back: idsOf(change),
      file: change.file,
      removed: change.before === null,
      ...(copy && { saved_copy: copy }),
    };
  });
}

function findChange(history: History, wanted: string | undefined): Change {
  const applied = history.changes.filter((change) => change.state === "applied");
  const id = wanted === undefined ? undefined : completeId(wanted, applied.flatMap(idsOf), "applied fix");
  const change = applied.findLast((candidate) => id === undefined || idsOf(candidate).includes(id));
  if (!change) throw new StateError("FAULTPATH_NO_SUCH_FIX", "No fix is applied, so there is nothing to roll back.");

  const later = applied.slice(applied.indexOf(change) + 1).filter((other) => other.file === change.file);
  if (later.length === 0) return change;
  const ids = later.flatMap(idsOf).reverse().join(", then ");
  throw new StateError("FAULTPATH_POLICY_CHANGED", `Other fixes were applied on top of ${id}. First roll back ${ids}.`);
}

function countAgainst(history: History, change: Change): void {
  const undone = { source: "person", decision: "rollback", failures_mitigated: 0 } as const;
  addOutcomes(
    history,
    change.fixes.map(({ id, target_failure, fix_type }) => ({
      fix_id: id,
      target_failure,
      fix_type,
      ...undone,
      observed_on: [change.id],
    })),
  );
  const run = history.runs.find((candidate) => candidate.change === change.id);
  if (run) run.auto_apply = "rollback";
}
