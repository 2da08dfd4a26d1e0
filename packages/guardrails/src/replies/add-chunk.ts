import { contentText, fields, list, string } from "../fields";
import { type Reply, readCall, readFinishReason, readReply } from "./read-reply";
import { readUsage } from "./read-usage";

/** Adds one chunk of a stream, from any provider that `readReply` knows, to the reply so far. */
export function addChunk(reply: Reply, data: unknown): void {
  const chunk = fields(data);
  const type = String(chunk.type);
  if (/^response(_done|\.completed|\.incomplete)$/.test(type)) {
    const whole = readReply(chunk.response);
    Object.assign(reply, whole, { finish_reason: whole.finish_reason ?? reply.finish_reason });
    return;
  }
  // The Agents SDK gives the finish reason only in the provider's own chunks, which it passes on.
  if (type === "model") {
    const raw = fields(chunk.event);
    reply.finish_reason ??= readFinishReason(list(raw.choices)[0] ?? fields(raw.response));
    return;
  }
  const choice = list(chunk.choices)[0] ?? {};
  const delta = fields(choice.delta ?? chunk.delta);
  const isText = /text[-_.]delta$/.test(type);
  const text =
    string(data) ??
    (isText ? string(chunk.delta ?? chunk.text) : string(delta.content ?? delta.text)) ??
    contentText(chunk.content ?? fields(chunk.message).content);
  reply.text = (reply.text ?? "") + text;

  if (type === "tool-call" && !chunk.providerExecuted) reply.calls.push(...readCall(chunk));
  for (const part of list(delta.tool_calls)) {
    const call = part.id ? undefined : (reply.calls[Number(part.index)] ?? reply.calls.at(-1));
    if (call) call.args = `${call.args ?? ""}${fields(part.function).arguments ?? ""}`;
    else reply.calls.push(...readCall(part));
  }
  if (reply.calls.length > 0 || fields(chunk.content_block).type === "tool_use") reply.acts = true;
  reply.finish_reason =
    readFinishReason(choice) ?? readFinishReason(delta) ?? readFinishReason(chunk) ?? reply.finish_reason;

  // Anthropic gives the input's size in the first chunk and the output's in the last.
  const usage = Object.entries(readUsage(chunk) ?? readUsage(fields(chunk.message)) ?? {});
  for (const [key, tokens] of usage) if (tokens !== undefined) reply.usage = { ...reply.usage, [key]: tokens };
}
