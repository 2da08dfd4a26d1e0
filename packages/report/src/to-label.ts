import type { Diagnosis, Label } from "@faultpath/pipeline";
import type { Step } from "@faultpath/trace";

/** What a person says of a diagnosis. */
export interface Judgement extends Pick<Label, "outcome" | "step" | "reason"> {
  verdict: "right" | "wrong";
  root_cause?: string;
}

type Truth = Pick<Label, "outcome" | "not_root_cause" | "step"> & Pick<Judgement, "root_cause">;
type Place = Pick<Label, "message_index" | "span_id" | "agent">;

/** Spells out what a verdict says of the run itself, so that it stays true when the diagnosis changes. */
export function toLabel(
  judgement: Judgement,
  diagnosis: Diagnosis,
  steps: readonly Step[] = [],
): Truth & Place & Pick<Label, "reason"> {
  const root = diagnosis.root_cause;
  // A guess names a step, but no cause.
  const cause = root?.basis === "evidence" ? root.id : undefined;
  const truth = (judgement.verdict === "right" ? affirmed : corrected)(judgement, diagnosis, cause);
  const step = truth.step === root?.step ? root : steps[(truth.step ?? 0) - 1];
  return {
    ...truth,
    message_index: step?.source?.message_index,
    span_id: step?.source?.span_id,
    agent: step?.agent ?? undefined,
    reason: judgement.reason || undefined,
  };
}

function affirmed(given: Judgement, { status, root_cause }: Diagnosis, cause?: string): Truth {
  return {
    // That a run got past one failure says nothing of how it ended.
    outcome: given.outcome ?? (status === "failed" ? "failed" : status === "healthy" ? "ok" : undefined),
    root_cause: given.root_cause ?? cause,
    step: given.step ?? root_cause?.step ?? undefined,
  };
}

function corrected(given: Judgement, { status }: Diagnosis, cause?: string): Truth {
  return {
    // A wrong finding tells nothing of the outcome, but a wrong "healthy" does.
    outcome: given.outcome ?? (status === "healthy" ? "failed" : undefined),
    root_cause: given.root_cause,
    not_root_cause: given.root_cause === cause ? undefined : cause,
    step: given.step,
  };
}
