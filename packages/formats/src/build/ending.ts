import type { Ending, Step } from "@faultpath/trace";

/** The names that agent frameworks give to the tool whose call ends a run. */
const CLOSING_TOOL =
  /^(?:finish|submit|done|terminate|final[_-]?(?:answer|result|output|response)|(?:mark[_-]?)?task[_-]?(?:complete|done)|complete[_-]?task|attempt[_-]?completion|submit[_-]?(?:answer|solution)|structured[_-]?output)$/i;

/** How the steps end. `closed` means that the trace shows that nothing more will come. */
export function inferEnding(steps: readonly Step[], closed = false): Ending {
  const onMainThread = steps.findLast((step) => step.kind !== "system" && step.thread === undefined);
  const last = onMainThread ?? steps.findLast((step) => step.kind !== "system");
  if (last?.kind === "model") {
    if (last.error) return { state: "cut_off", reason: "error", error: last.error };
    if (last.finish_reason !== "tool_calls" && last.content?.trim() !== "") return { state: "answered" };
  }
  if (last?.kind === "tool" && !last.error && CLOSING_TOOL.test(last.name)) return { state: "answered" };
  return closed ? { state: "cut_off", reason: "closed" } : { state: "unknown" };
}
