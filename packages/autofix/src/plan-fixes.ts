import { type Atlas, builtInAtlas, type Failure } from "@faultpath/atlas";
import type { Policy } from "@faultpath/policy";
import type { Resolution } from "@faultpath/resolver";
import { buildFix, type Candidate, scale } from "./build-fix";
import type { FixPlan, PlannedFix, TrackRecords } from "./fix-plan";
import { orderFixes } from "./order-fixes";
import { prioritize } from "./prioritize";

export interface PlanOptions {
  atlas?: Atlas;
  /** The policy in force. Without one, the guards' defaults. */
  policy?: Policy;
  /** How many fixes to plan at most: 1 by default. */
  topK?: number;
  /** What is known of each fix's results. Without it, nothing is. */
  trackRecords?: TrackRecords;
}

/** The cluster whose fixes all act on what the model is given to read, so that two of them interfere. */
const CROWDED_CLUSTER = "retrieval";

const definitions = new WeakMap<Atlas, Map<string, Failure>>();

/** Decides what to fix first and how. It changes nothing. */
export function planFixes(resolution: Resolution, options: PlanOptions = {}): FixPlan {
  const { atlas = builtInAtlas, policy = {}, topK = 1, trackRecords } = options;
  if (!Number.isInteger(topK) || topK < 1) {
    const message = `topK must be a whole number of 1 or more, not ${topK}.`;
    throw Object.assign(new Error(message), { code: "FAULTPATH_BAD_OPTION" });
  }
  const defined = definitions.get(atlas) ?? new Map(atlas.failures.map((failure) => [failure.id, failure]));
  definitions.set(atlas, defined);
  const recordOf = (id: string) => {
    const type = defined.get(id)?.fix?.type;
    return type && trackRecords?.[id]?.[type];
  };

  const priorities = prioritize(resolution, (id) => scale(recordOf(id)));
  const active = new Map(resolution.failures.map((found) => [found.id, found]));
  const actionPlan: FixPlan["action_plan"] = { immediate: [], short_term: [], long_term: [] };
  const candidates: (Candidate & { high: boolean })[] = [];
  for (const { failure: id, score, level, suppressed } of priorities) {
    const failure = defined.get(id);
    const found = active.get(id);
    if (!failure || !found || suppressed) continue;
    const { fix } = failure;
    const action = { failure: id, owner: found.owner ?? failure.owner, action: fix?.summary ?? failure.advice };
    actionPlan[fix?.timeline ?? "short_term"].push(action);
    if (!fix || fix.safety === "low" || level === "low") continue;
    candidates.push({ found, failure, fix, record: recordOf(id), priority: score, high: level === "high" });
  }

  const promise = ({ priority, record }: Candidate) => 0.6 * priority + 0.4 * scale(record);
  // Roots that score alike keep the resolver's order, so that the first fix is for the root cause that it names.
  const rank = ({ found }: Candidate) => {
    const place = resolution.root_ranking.findIndex((root) => root.id === found.id);
    return place === -1 ? resolution.root_ranking.length : place;
  };
  const fixes = candidates
    .sort(
      (a, b) =>
        Number(a.found.recovered ?? false) - Number(b.found.recovered ?? false) ||
        Number(b.high) - Number(a.high) ||
        promise(b) - promise(a) ||
        rank(a) - rank(b),
    )
    .slice(0, topK)
    .map((candidate) => buildFix(candidate, policy));

  return {
    priorities,
    action_plan: actionPlan,
    fixes,
    apply_order: orderFixes(fixes, resolution.causal_links).map((fix) => fix.id),
    conflicts: findConflicts(fixes, defined),
  };
}

function findConflicts(fixes: PlannedFix[], defined: Map<string, Failure>): FixPlan["conflicts"] {
  const conflicts = fixes
    .filter((fix) => fix.review_required)
    .map((fix) => ({ fixes: [fix.id], reason: `the fix for ${fix.target_failure} needs review` }));
  const crowded = fixes.filter((fix) => defined.get(fix.target_failure)?.cluster === CROWDED_CLUSTER);
  if (crowded.length > 1) {
    const reason = `${crowded.length} fixes change ${CROWDED_CLUSTER} at once, and may interfere`;
    conflicts.push({ fixes: crowded.map((fix) => fix.id), reason });
  }
  return conflicts;
}
