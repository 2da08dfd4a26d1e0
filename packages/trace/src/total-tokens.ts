import type { Run, Usage } from "./run";

/** The input and output tokens of the model steps, or else the run's own total. Undefined if none are recorded. */
export function totalTokens({ steps, usage }: Pick<Run, "steps" | "usage">): number | undefined {
  const counts = steps.flatMap((step) => (step.kind === "model" ? (totalOf(step.usage) ?? []) : []));
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : totalOf(usage);
}

function totalOf({ input_tokens: input, output_tokens: output }: Usage = {}): number | undefined {
  return input === undefined && output === undefined ? undefined : (input ?? 0) + (output ?? 0);
}
