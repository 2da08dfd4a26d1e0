import { type FullPolicy, withDefaults } from "@faultpath/policy";
import type { Verdict } from "../decision";
import { fields } from "../fields";
import type { ToolCall } from "./tool-call";

const DEFAULT_TOOL_LIMIT = withDefaults().limits.tool_timeout_ms;
const UNITS: [RegExp, number][] = [
  [/(^|_)(ms|millis|milliseconds)$|Ms$/, 1],
  [/(^|_)(mins?|minutes)$|Minutes$/, 60_000],
  [/(^|_)(s|secs?|seconds|duration|time)$|Seconds$/, 1000],
];

/** The time limit of a tool call, or without one, of a model call. */
export function timeLimit({ limits }: FullPolicy, call?: ToolCall): number {
  if (!call) return limits.llm_timeout_ms;
  if (call.settings.timeout_ms !== undefined) return call.settings.timeout_ms;
  // A limit that someone chose is exact. The default must not fail an agent that sleeps between polls.
  const pause = limits.tool_timeout_ms === DEFAULT_TOOL_LIMIT ? requestedPause(call) : 0;
  return Math.min(limits.tool_timeout_ms + Math.min(pause, limits.poll_deadline_ms), 2 ** 31 - 1);
}

function requestedPause(call: ToolCall): number {
  for (const [key, value] of Object.entries(fields(call.args))) {
    const unit = typeof value === "number" && value > 0 && UNITS.find(([name]) => name.test(key));
    if (unit) return call.waits ? value * unit[1] : 0;
  }
  return 0;
}

export function overdue(limit: number, call?: ToolCall): Verdict {
  const reason = `${call?.name ?? "The model"} timed out after ${limit} ms.`;
  return { action: "fail", errorType: "timeout", reason, ...(call && { tool: call.name }) };
}
