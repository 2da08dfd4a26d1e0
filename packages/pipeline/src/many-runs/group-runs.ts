import type { Diagnosis, Status } from "../diagnosis";

/** Runs that share a root cause and a signature, and so most likely one bug. */
export interface RunGroup {
  root_cause: string;
  /** Null for the group that takes a root cause's further signatures once `maxGroups` is reached. */
  signature: string | null;
  basis: "evidence" | "guess";
  runs: number;
  /** How many of them are `failed`. */
  failed: number;
  waste: Diagnosis["waste"];
  /** The one with the highest risk; the first on a tie. */
  example: Diagnosis;
}

export interface GroupedRuns {
  runs: number;
  statuses: Record<Status, number>;
  /** Worst first, and findings before guesses. */
  groups: RunGroup[];
}

export interface Grouper {
  add(diagnosis: Diagnosis): void;
  result(): GroupedRuns;
}

/** Groups any number of diagnoses, in memory that `maxGroups` bounds. The counts stay exact past it. */
export function createGrouper({ maxGroups = 1000 }: { maxGroups?: number } = {}): Grouper {
  const groups = new Map<string, RunGroup>();
  const statuses = { failed: 0, degraded: 0, healthy: 0, unknown: 0 };
  let runs = 0;

  function groupOf(example: Diagnosis, root: NonNullable<Diagnosis["root_cause"]>): RunGroup {
    const keyOf = (signature: string | null) => JSON.stringify([root.id, root.basis, signature]);
    const signature = groups.size < maxGroups || groups.has(keyOf(root.signature)) ? root.signature : null;
    const key = keyOf(signature);
    let group = groups.get(key);
    if (!group) {
      group = { root_cause: root.id, signature, basis: root.basis, runs: 0, failed: 0, waste: { steps: 0 }, example };
      groups.set(key, group);
    }
    return group;
  }

  return {
    add(diagnosis) {
      runs++;
      statuses[diagnosis.status]++;
      if (!diagnosis.root_cause) return;
      const group = groupOf(diagnosis, diagnosis.root_cause);
      group.runs++;
      if (diagnosis.status === "failed") group.failed++;
      group.waste.steps += diagnosis.waste.steps;
      if (diagnosis.waste.tokens !== undefined) group.waste.tokens = (group.waste.tokens ?? 0) + diagnosis.waste.tokens;
      if (diagnosis.risk > group.example.risk) group.example = diagnosis;
    },
    result: () => ({
      runs,
      statuses: { ...statuses },
      groups: [...groups.values()].map((group) => ({ ...group, waste: { ...group.waste } })).sort(worstFirst),
    }),
  };
}

function worstFirst(a: RunGroup, b: RunGroup): number {
  return (
    Number(a.basis === "guess") - Number(b.basis === "guess") ||
    b.failed - a.failed ||
    b.runs - a.runs ||
    b.waste.steps - a.waste.steps ||
    (b.waste.tokens ?? 0) - (a.waste.tokens ?? 0)
  );
}
