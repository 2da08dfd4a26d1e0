import type { FullPolicy } from "@faultpath/policy";
import { isRetryable, type ThrownError } from "@faultpath/trace";
import type { Verdict } from "../decision";
import type { ToolCall } from "./tool-call";

/** Whether to repeat a tool call, or without one a model call, that has now failed `attempts` times. */
export function planRetry(
  { retries }: FullPolicy,
  error: ThrownError,
  attempts: number,
  call?: ToolCall,
  jitter = 0,
): { delay: number; verdict: Verdict } | undefined {
  if (attempts > retries.max_retries || !isRetryable(error.type) || (call && !call.repeatable)) return undefined;
  const backoff = Math.min(retries.base_delay_ms * 2 ** (attempts - 1), retries.max_delay_ms) * (1 - jitter / 4);
  const delay = error.retry_after_ms ?? Math.ceil(backoff);
  if (delay > Math.ceil(retries.max_delay_ms)) return undefined;
  const reason = `${call?.name ?? "The model call"} failed (${error.type}), and is tried again in ${delay} ms.`;
  return { delay, verdict: { action: "retry", reason, ...(call && { tool: call.name }) } };
}
