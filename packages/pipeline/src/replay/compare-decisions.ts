import type { Run } from "@faultpath/trace";
import type { ChangedRun, Intervention } from "./replay-report";

type Difference = Pick<ChangedRun, "stopped_at" | "steps_saved" | "tokens_saved" | "added" | "lifted">;

/** How two policies' interventions in one run differ, if they do. */
export function compareDecisions(run: Run, current: Intervention[], candidate: Intervention[]): Difference | undefined {
  const stoppedAt = { current: stopOf(current), candidate: stopOf(candidate) };
  const pastTheEnd = run.steps.length + 1;
  const [was, is] = [stoppedAt.current ?? pastTheEnd, stoppedAt.candidate ?? pastTheEnd];
  const added = without(candidate, current);
  // What came after an earlier stop is not lifted: it is never reached.
  const lifted = without(current, candidate).filter(({ step }) => stoppedAt.candidate === null || step < is);
  if (added.length === 0 && lifted.length === 0) return undefined;
  return { stopped_at: stoppedAt, steps_saved: was - is, tokens_saved: tokensSaved(run, was, is), added, lifted };
}

const stopOf = (decisions: Intervention[]) => decisions.find(({ action }) => action === "stop")?.step ?? null;

function without(decisions: Intervention[], others: Intervention[]): Intervention[] {
  const keyOf = ({ step, guard, action }: Intervention) => `${step} ${guard} ${action}`;
  const known = new Set(others.map(keyOf));
  return decisions.filter((decision) => !known.has(keyOf(decision)));
}

function tokensSaved(run: Run, was: number, is: number): number | null {
  const usages = run.steps.map((step) => (step.kind === "model" ? step.usage : undefined));
  if (!usages.some(Boolean)) return null;
  const from = (step: number) =>
    usages.slice(step - 1).reduce((sum, usage) => sum + (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0), 0);
  return from(is) - from(was);
}
