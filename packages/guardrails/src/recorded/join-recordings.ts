import type { PromptRange, Step } from "@faultpath/trace";
import type { RecordedRun } from "./recorder";

/** A recording followed by its continuation. */
export function joinRecordings(earlier: RecordedRun, later: RecordedRun): RecordedRun {
  const items = earlier.prompt_items ?? [];
  const moved = later.steps.map((step): Step => {
    if (step.kind !== "model" || !step.prompt) return step;
    return {
      ...step,
      prompt: step.prompt.map(([start, end]): PromptRange => [start + items.length, end + items.length]),
    };
  });
  const shift = earlier.steps.length;
  const decisions = (later.decisions ?? []).map((decision) => ({
    ...decision,
    step: decision.step && decision.step + shift,
  }));
  return {
    ...later,
    tools: later.tools ?? earlier.tools,
    steps: [...earlier.steps, ...moved],
    prompt_items: items.length > 0 ? [...items, ...(later.prompt_items ?? [])] : later.prompt_items,
    decisions: [...(earlier.decisions ?? []), ...decisions],
  };
}
