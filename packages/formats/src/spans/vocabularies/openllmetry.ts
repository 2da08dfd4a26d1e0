import { asId, asObject, asString, type Fields, isObject, unwrapJson } from "../../json";
import { indexed, unquote, unwrapBlocks } from "./unflatten";
import type { SpanFacts, SpanKind, Vocabulary } from "./vocabulary";

/** Traceloop's conventions. Its token counts and its recent releases' messages are OpenTelemetry's. */
export const openLlmetry: Vocabulary = {
  format: "openllmetry",
  read({ attributes: a }) {
    const entity = asString(a["traceloop.span.kind"]);
    const request = asString(a["llm.request.type"]);
    const isIndexed =
      (a["gen_ai.prompt.0.role"] ?? a["gen_ai.prompt.0.content"] ?? a["gen_ai.completion.0.role"]) !== undefined;
    if (entity === undefined && request === undefined && !isIndexed) return undefined;
    const association = (key: string) => a[`traceloop.association.properties.${key}`];
    const conversation_id = asId(association("thread_id") ?? association("session_id"));
    if (request === "embedding" || request === "rerank") return { kind: "chain" };
    const ownKind: SpanKind | undefined = entity === "tool" || entity === "agent" ? entity : undefined;
    if (!ownKind && (request !== undefined || (isIndexed && entity !== "workflow"))) {
      return { ...modelCall(a), conversation_id };
    }

    const input = unwrapJson(a["traceloop.entity.input"]);
    const output = unquote(a["traceloop.entity.output"]);
    const wrapped = asObject(unwrapJson(output));
    return {
      kind: ownKind ?? (a["gen_ai.operation.name"] === undefined ? "chain" : undefined),
      name: asId(a["traceloop.entity.name"]),
      conversation_id,
      call_id: asId(asObject(asObject(input).kwargs).tool_call_id),
      inputs: [argumentsIn(input)],
      outputs: ["kwargs" in wrapped && !("lc" in wrapped) ? (wrapped.output ?? wrapped.outputs) : output],
    };
  },
};

/** The LangChain handler and the decorators each wrap a function's arguments in their own way. */
function argumentsIn(input: unknown): unknown {
  if (!isObject(input) || !("kwargs" in input || "input_str" in input)) return input;
  if (!Array.isArray(input.args)) return input.inputs ?? input.input_str;
  return input.args.length === 0 ? input.kwargs : { args: input.args, ...asObject(input.kwargs) };
}

function modelCall(a: Fields): SpanFacts {
  const prompt = indexed(a, "gen_ai.prompt").map((item) => toMessage(item, "user"));
  const completions = indexed(a, "gen_ai.completion");
  const tools = indexed(a, "llm.request.functions").map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: unwrapJson(tool.parameters ?? tool.input_schema),
  }));
  return {
    kind: "model",
    inputs: prompt.length > 0 ? [prompt] : [],
    outputs: completions.length > 0 ? [completions.map((item) => toMessage(item, "assistant"))] : [],
    finish_reason:
      completions.findLast((item) => item.finish_reason)?.finish_reason ??
      a["llm.response.finish_reason"] ??
      a["llm.response.stop_reason"],
    tools: tools.length > 0 ? tools : undefined,
  };
}

function toMessage(item: Fields, usualRole: string): Fields {
  if (item.role === "thinking") return { role: "assistant", content: [{ type: "thinking", thinking: item.content }] };
  const calls = indexed(item, "tool_calls").map((call) => ({
    id: call.id,
    function: { name: call.name ?? call["function.name"], arguments: call.arguments ?? call["function.arguments"] },
  }));
  const legacy = item["function_call.name"];
  if (legacy) calls.push({ id: undefined, function: { name: legacy, arguments: item["function_call.arguments"] } });
  const role = item.role === undefined || item.role === "unknown" ? usualRole : item.role;
  return {
    role,
    content: role === "tool" ? item.content : unwrapBlocks(item.content ?? item.user),
    tool_calls: calls.length > 0 ? calls : undefined,
    tool_call_id: item.tool_call_id,
  };
}
