import { asArray, asId, asNumber, asObject, asString, type Fields, unwrapJson } from "../../json";
import { tokenCounts } from "./token-counts";
import { unquote } from "./unflatten";
import type { Vocabulary } from "./vocabulary";

export const vercelAi: Vocabulary = {
  format: "vercel-ai-spans",
  read({ name, attributes: a }) {
    const operation = asString(a["ai.operationId"]) ?? /^ai\.[\w.]+/.exec(asString(a["operation.name"]) ?? name)?.[0];
    if (operation === undefined) return undefined;
    const metadata = (key: string) => a[`ai.telemetry.metadata.${key}`];
    const conversation_id = asId(metadata("sessionId") ?? metadata("threadId") ?? metadata("conversationId"));

    if (operation === "ai.toolCall") {
      const result = a["ai.toolCall.result"] ?? a["ai.toolCall.output"];
      return {
        kind: "tool",
        name: asId(a["ai.toolCall.name"]),
        call_id: asId(a["ai.toolCall.id"]),
        inputs: [a["ai.toolCall.args"] ?? a["ai.toolCall.input"]],
        outputs: [unquote(result)],
      };
    }
    if (!/^ai\.(?:generate|stream)(?:Text|Object)|Agent\./.test(operation)) return { kind: "chain" };
    if (!/\.do(?:Generate|Stream)$/.test(operation)) {
      // Until version 5 this was recorded for every call, and 1 was its default.
      const steps = asNumber(a["ai.settings.maxSteps"]);
      const prompt = asObject(unwrapJson(a["ai.prompt"]));
      return {
        kind: "agent",
        name: asId(a["ai.telemetry.functionId"]),
        conversation_id,
        max_steps: steps !== undefined && steps > 1 ? steps : undefined,
        inputs: [prompt.messages ?? prompt.prompt],
        outputs: [replyOf(a)],
      };
    }
    const anthropic = asObject(asObject(unwrapJson(a["ai.response.providerMetadata"])).anthropic);
    return {
      kind: "model",
      conversation_id,
      inputs: [a["ai.prompt.messages"]],
      outputs: [replyOf(a)],
      tools: a["ai.prompt.tools"],
      tool_choice: a["ai.prompt.toolChoice"],
      max_output_tokens: asNumber(a["ai.settings.maxOutputTokens"] ?? a["ai.settings.maxTokens"]),
      model: asId(a["ai.response.model"] ?? a["ai.model.id"]),
      finish_reason: a["ai.response.finishReason"] ?? a["ai.finishReason"],
      usage: tokenCounts({
        input: a["ai.usage.inputTokens"] ?? a["ai.usage.promptTokens"],
        output: a["ai.usage.outputTokens"] ?? a["ai.usage.completionTokens"],
        cacheRead:
          a["ai.usage.inputTokenDetails.cacheReadTokens"] ??
          a["ai.usage.cachedInputTokens"] ??
          anthropic.cacheReadInputTokens,
        cacheWrite: a["ai.usage.inputTokenDetails.cacheWriteTokens"] ?? anthropic.cacheCreationInputTokens,
      }),
    };
  },
};

function replyOf(a: Fields): Fields[] | undefined {
  const text = a["ai.response.text"] ?? a["ai.response.object"] ?? a["ai.result.text"] ?? a["ai.result.object"];
  const reasoning = a["ai.response.reasoning"];
  const calls = asArray(unwrapJson(a["ai.response.toolCalls"] ?? a["ai.result.toolCalls"]));
  const content = [
    ...(reasoning ? [{ type: "reasoning", text: reasoning }] : []),
    ...(text === undefined ? [] : [{ type: "text", text }]),
    ...calls.map((call) => ({ ...asObject(call), type: "tool-call" })),
  ];
  return content.length > 0 ? [{ role: "assistant", content }] : undefined;
}
