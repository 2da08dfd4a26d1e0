import type { Atlas } from "@faultpath/atlas";
import { planFixes } from "@faultpath/autofix";
import { buildTrackRecords, gateFixes } from "@faultpath/gate";
import type { Resolution } from "@faultpath/resolver";
import { evaluateByPrediction } from "../evaluation/by-prediction";
import { evaluateByReplay } from "../evaluation/by-replay";
import { readImportedLearning } from "../state/imported-learning";
import { readPolicy } from "../state/read-policy";
import type { State } from "../state/with-state";
import { checkFragment } from "./check-fragment";
import type { FixOptions } from "./fix-result";

export type Proposal = Awaited<ReturnType<typeof proposeFixes>>;

/** Plans, gates and evaluates fixes as far as that can be done without writing anything. */
export async function proposeFixes(state: State, resolution: Resolution, options: FixOptions & { atlas: Atlas }) {
  const { atlas, topK, against } = options;
  const current = await readPolicy(state.places);
  const trackRecords = options.useLearning
    ? buildTrackRecords(state.history.outcomes, await readImportedLearning(options.learningDir))
    : undefined;
  const plan = planFixes(resolution, { atlas, policy: current.policy, topK, trackRecords });
  const { fixes, gate } = gateFixes(plan, resolution, { atlas, settings: current.policy.gate });
  for (const fix of fixes) checkFragment(fix);

  const edits = plan.apply_order.flatMap((id) => fixes.filter((fix) => fix.id === id && fix.kind === "edit"));
  const evaluate = () =>
    against
      ? evaluateByReplay(edits, against, { current: current.policy, atlas })
      : evaluateByPrediction(edits, resolution, atlas);
  return { current, plan, fixes, gate, edits, trial: edits.length > 0 ? await evaluate() : undefined };
}
