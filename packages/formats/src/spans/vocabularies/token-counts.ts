import type { Usage } from "@faultpath/trace";
import { asNumber, defined } from "../../json";

/** Usage from the counts that a span gives, each of which may be missing or a string. */
export function tokenCounts(
  counts: Record<"input" | "output" | "cacheRead" | "cacheWrite", unknown>,
): Usage | undefined {
  const input = asNumber(counts.input);
  const cacheRead = asNumber(counts.cacheRead);
  const cacheWrite = asNumber(counts.cacheWrite);
  const cached = (cacheRead ?? 0) + (cacheWrite ?? 0);
  const usage = defined({
    // The conventions count cached tokens as input, but instrumentations of Anthropic's API often pass its own count on.
    input_tokens: input !== undefined && input < cached ? input + cached : input,
    output_tokens: asNumber(counts.output),
    cache_read_tokens: cacheRead,
    cache_write_tokens: cacheWrite,
  });
  return Object.keys(usage).length > 0 ? usage : undefined;
}
