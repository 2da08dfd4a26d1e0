import type { Edge, FixType } from "@faultpath/atlas";
import type { PlannedFix } from "./fix-plan";

const TYPE_ORDER: Record<FixType, number> = { prompt_patch: 0, config_patch: 1, guard_patch: 2, workflow_patch: 3 };

/** Causes' fixes before their effects', however far apart, and otherwise by type. */
export function orderFixes(fixes: PlannedFix[], links: Edge[]): PlannedFix[] {
  if (fixes.length < 2) return fixes;
  const downstream = new Map(fixes.map((fix) => [fix, descendants(fix.target_failure, links)]));
  const waiting = fixes.toSorted((a, b) => TYPE_ORDER[a.fix_type] - TYPE_ORDER[b.fix_type]);
  const ordered: PlannedFix[] = [];
  while (waiting.length > 0) {
    const ready = waiting.findIndex((fix) => !waiting.some((other) => downstream.get(other)?.has(fix.target_failure)));
    ordered.push(...waiting.splice(ready, 1));
  }
  return ordered;
}

function descendants(id: string, links: Edge[]): Set<string> {
  const reached = new Set([id]);
  for (const cause of reached) for (const { from, to } of links) if (from === cause) reached.add(to);
  reached.delete(id);
  return reached;
}
