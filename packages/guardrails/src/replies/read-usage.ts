import type { Usage } from "@faultpath/trace";
import { type Fields, fields, number } from "../fields";

/** The tokens that a provider reports in a reply or in a chunk of one, if it does. */
export function readUsage(reply: Fields): Usage | undefined {
  const usage = fields(reply.totalUsage ?? reply.usage ?? reply.usage_metadata ?? reply.usageMetadata ?? reply);
  const { inputTokens, outputTokens } = usage;
  const details = fields(
    usage.prompt_tokens_details ??
      usage.input_tokens_details ??
      usage.input_token_details ??
      usage.inputTokenDetails ??
      inputTokens,
  );
  const input = first(
    usage.prompt_tokens,
    usage.input_tokens,
    inputTokens,
    fields(inputTokens).total,
    usage.promptTokens,
    usage.promptTokenCount,
    usage.prompt_eval_count,
  );
  const output = first(
    usage.completion_tokens,
    usage.output_tokens,
    outputTokens,
    fields(outputTokens).total,
    usage.completionTokens,
    usage.candidatesTokenCount,
    usage.eval_count,
  );
  const total = first(usage.total_tokens, usage.totalTokens, usage.totalTokenCount);
  if (input === undefined && output === undefined && total === undefined) return undefined;

  // Anthropic counts cached tokens beside the input, and everyone else within it.
  const read = number(usage.cache_read_input_tokens);
  const written = number(usage.cache_creation_input_tokens);
  const whole = input === undefined ? undefined : input + (read ?? 0) + (written ?? 0);
  return {
    input_tokens: whole,
    // Some providers count reasoning only in the total.
    output_tokens: total === undefined ? output : Math.max(output ?? 0, total - (whole ?? 0)),
    cache_read_tokens: first(
      read,
      details.cached_tokens,
      details.cache_read,
      details.cacheRead,
      details.cacheReadTokens,
    ),
    cache_write_tokens: first(written, details.cache_creation, details.cacheWrite, details.cacheWriteTokens),
  };
}

const first = (...values: unknown[]) => values.map(number).find((value) => value !== undefined);

export const totalTokens = (usage: Usage | undefined) => (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
