import type { Step, StepError } from "@faultpath/trace";
import { count, decimal } from "../../wording/phrases";

export interface StepText {
  /** What the step says or does. */
  main: string;
  /** What came of it, and what else was recorded. */
  parts: { name: string; text: string; bad?: boolean }[];
  facts: string[];
}

export const errorOf = (step: Step) => ("error" in step ? step.error : undefined);

const nameOf = ({ type }: StepError) => (type === "unknown" ? "error" : `error: ${type}`);

export function stepText(step: Step): StepText {
  const parts: StepText["parts"] = [];
  const add = (name: string, text: string | undefined, bad?: boolean) => text && parts.push({ name, text, bad });
  const error = errorOf(step);
  const took = step.started_at !== undefined && step.ended_at !== undefined && step.ended_at - step.started_at;
  const facts = [step.agent, step.thread && `thread ${step.thread}`, took && `${decimal(took / 1000)} s`];
  let main: string;
  if (step.kind === "tool") {
    main = `${step.name}(${step.raw_args ?? JSON.stringify(step.args) ?? ""})`;
    add(error ? nameOf(error) : "result", step.result, error !== undefined);
    for (const inner of step.inner_errors ?? []) add(`${nameOf(inner)}, inside the call`, inner.message, true);
    facts.push(
      step.exit_code !== undefined && `exit code ${step.exit_code}`,
      !step.result_source && !error && "no result",
    );
  } else if (step.kind === "retrieval") {
    main = `${step.name ?? "retrieve"}(${step.query ?? ""})`;
    for (const { id, score, content } of step.documents) {
      add(`${id ?? "document"}${score === undefined ? "" : `, score ${decimal(score)}`}`, content ?? "(not recorded)");
    }
    facts.push(step.cache?.hit && "cache hit");
  } else {
    main = step.content ?? (error ? "" : "(not recorded)");
    if (step.kind === "model") {
      add("reasoning", step.reasoning);
      const tokens = (step.usage?.input_tokens ?? 0) + (step.usage?.output_tokens ?? 0);
      facts.push(
        step.model,
        tokens > 0 && count(tokens, "token"),
        step.finish_reason && `finish: ${step.finish_reason}`,
      );
    }
  }
  if (error && !(step.kind === "tool" && step.result)) add(nameOf(error), error.message || error.type, true);
  return { main, parts, facts: facts.filter((fact) => typeof fact === "string") };
}
