import type { DiagnosedInput, Mark } from "@faultpath/store";
import { maskSecrets } from "@faultpath/trace";
import { HttpError } from "./http/http-error";

type Judgement = Pick<Mark, "verdict" | "outcome" | "root_cause" | "step" | "reason">;

/** Spells out what a person's verdict says of the run itself, so that it stays true when the diagnosis changes. */
export function toMark(judgement: Judgement, { input, diagnosis }: DiagnosedInput, now: number): Mark {
  const { verdict, reason } = judgement;
  const root = diagnosis.root_cause;
  // A guess names a step, but no cause.
  const cause = root?.basis === "evidence" ? root.id : undefined;
  const truth = verdict === "right" ? affirmed(judgement, diagnosis, cause) : corrected(judgement, diagnosis, cause);
  const place = truth.step === undefined ? {} : locate(truth.step, { input, diagnosis });
  return { verdict, marked_at: now, ...truth, ...place, ...(reason && { reason: maskSecrets(reason) }) };
}

type Truth = Pick<Mark, "outcome" | "root_cause" | "not_root_cause" | "step">;

function affirmed(given: Judgement, { status, root_cause }: DiagnosedInput["diagnosis"], cause?: string): Truth {
  return {
    // A degraded run got past its failure, and a healthy one may still have answered wrongly: `outcome` can say so.
    outcome: given.outcome ?? (status === "unknown" ? undefined : status === "failed" ? "failed" : "ok"),
    root_cause: given.root_cause ?? cause,
    step: given.step ?? root_cause?.step ?? undefined,
  };
}

function corrected(given: Judgement, { status }: DiagnosedInput["diagnosis"], cause?: string): Truth {
  return {
    // A wrong finding tells nothing of the outcome, but a wrong "healthy" does.
    outcome: given.outcome ?? (status === "healthy" ? "failed" : undefined),
    root_cause: given.root_cause,
    not_root_cause: given.root_cause === cause ? undefined : cause,
    step: given.step,
  };
}

function locate(
  number: number,
  { input, diagnosis }: DiagnosedInput,
): Pick<Mark, "message_index" | "span_id" | "agent"> {
  const root = diagnosis.root_cause;
  const step = number === root?.step ? root : "run" in input ? input.run.steps[number - 1] : undefined;
  if (!step) {
    throw new HttpError(
      400,
      "FAULTPATH_BAD_REQUEST",
      `There is no step ${number}: the run has ${diagnosis.run.steps}.`,
    );
  }
  return { message_index: step.source?.message_index, span_id: step.source?.span_id, agent: step.agent ?? undefined };
}
