import type { FinishReason, Usage } from "@faultpath/trace";
import { contentText, type Fields, fields, list, string } from "../fields";
import type { ItemCall } from "../prompt/item";
import { readUsage } from "./read-usage";

/** What the guards need to know of a model's reply. */
export interface Reply {
  /** Absent if the reply has a shape that is not known. */
  text?: string;
  calls: ItemCall[];
  /** It holds a call, perhaps of a kind that is not read, so it is not the final answer. */
  acts?: boolean;
  finish_reason?: FinishReason;
  usage?: Usage;
  model?: string;
}

const FINISH_REASONS: [RegExp, FinishReason][] = [
  [/^(length|max_tokens|max_output_tokens)$/i, "length"],
  [/^(tool.calls|tool_use|function_call)$/i, "tool_calls"],
  [/^(stop|end_turn|stop_sequence)$/i, "stop"],
  [/^(content.filter|safety|refusal)$/i, "content_filter"],
];

/** Reads the replies of OpenAI, Anthropic, Gemini, Ollama, the Vercel AI SDK, the Agents SDK and LangChain. */
export function readReply(data: unknown): Reply {
  if (typeof data === "string") return { text: data, calls: [] };
  const reply = fields(data);
  const choice = list(reply.choices ?? reply.candidates)[0] ?? {};
  const message = fields(choice.message ?? reply.message ?? reply);
  const output = Array.isArray(reply.content) || !("output" in reply) ? undefined : reply.output;
  const content = output ? list(output).flatMap((item) => list(item.content)) : message.content;
  const parts = list(output ?? content).filter(({ type }) => /^tool[-_]use$|[-_]call$/.test(String(type)));
  const calls = Array.isArray(message.tool_calls)
    ? list(message.tool_calls)
    : parts.filter((part) => !part.providerExecuted);
  return {
    text: content === undefined && calls.length === 0 ? string(reply.text) : contentText(content),
    calls: calls.flatMap(readCall),
    acts: calls.length > 0,
    finish_reason: readFinishReason(choice) ?? readFinishReason(reply),
    usage: readUsage(reply),
    model: string(reply.model),
  };
}

export function readCall(call: Fields): ItemCall[] {
  const inner = fields(call.function ?? call);
  const name = string(inner.name ?? call.toolName);
  const id = String(call.toolCallId ?? call.callId ?? call.call_id ?? call.id);
  return name === undefined ? [] : [{ id, name, args: inner.arguments ?? inner.args ?? inner.input }];
}

export function readFinishReason(reply: Fields): FinishReason | undefined {
  const details = fields(reply.response_metadata ?? reply.providerData);
  const stated = [reply, details, list(details.choices)[0] ?? {}]
    .map(
      (part) =>
        part.finish_reason ??
        part.stop_reason ??
        part.done_reason ??
        fields(part.finishReason).unified ??
        part.finishReason ??
        fields(part.incomplete_details).reason,
    )
    .find((reason) => typeof reason === "string");
  return stated === undefined ? undefined : (FINISH_REASONS.find(([form]) => form.test(stated))?.[1] ?? "other");
}
