import type { Usage } from "@faultpath/trace";
import { asArray, asId, asNumber, asObject, asString, type Fields, isObject, unwrapJson } from "../../json";
import { tokenCounts } from "./token-counts";
import { unquote } from "./unflatten";
import type { SpanKind, Vocabulary } from "./vocabulary";

const KINDS = new Map<unknown, SpanKind>([
  ["generation", "model"],
  ["tool", "tool"],
  ["agent", "agent"],
  ["retriever", "retrieval"],
]);

/** The attributes of Langfuse's SDKs. An exported observation is turned back into them. */
export const langfuse: Vocabulary = {
  format: "langfuse",
  read({ name, attributes: a }) {
    const type = asString(a["langfuse.observation.type"])?.toLowerCase();
    if (type === undefined) return undefined;
    const input = unquote(a["langfuse.observation.input"]);
    const output = unquote(a["langfuse.observation.output"]);
    const kind = KINDS.get(type) ?? (type === "span" ? undefined : "chain");
    const common = {
      kind,
      name: kind === "agent" ? name : undefined,
      conversation_id: asId(a["session.id"] ?? a["langfuse.session.id"]),
      failed: a["langfuse.observation.level"] === "ERROR" || undefined,
      outputs: [output],
    };
    if (kind !== "model") return { ...common, inputs: [argumentsIn(input)] };

    // The LangChain handler appends the tools on offer to the prompt, as if they were messages.
    const prompt = unwrapJson(input);
    const offers = asArray(prompt).filter(offersTool);
    return {
      ...common,
      inputs: [Array.isArray(prompt) ? prompt.filter((message) => !offersTool(message)).map(withExtras) : prompt],
      outputs: [withExtras(output)],
      tools: offers.length > 0 ? offers.map((offer) => asObject(offer).content) : undefined,
      settings: a["langfuse.observation.model.parameters"],
      model: asId(a["langfuse.observation.model.name"]),
      usage: usageOf(asObject(unwrapJson(a["langfuse.observation.usage_details"]))),
    };
  },
};

/** The `observe` decorator records a function's `args` and `kwargs`. */
function argumentsIn(input: unknown): unknown {
  const { args, kwargs } = asObject(
    typeof input === "string" && input.includes('"kwargs"') ? unwrapJson(input) : input,
  );
  if (!Array.isArray(args) || !isObject(kwargs)) return input;
  return args.length === 0 ? kwargs : { args, ...kwargs };
}

/** The LangChain handler gives a message a role, but may leave its calls where the provider put them. */
function withExtras(recorded: unknown): unknown {
  const message = asObject(unwrapJson(recorded));
  return isObject(message.additional_kwargs) ? { ...message.additional_kwargs, ...message } : recorded;
}

function offersTool(message: unknown): boolean {
  const { role, content, tool_call_id } = asObject(message);
  const tool = asObject(content);
  return (
    role === "tool" &&
    tool_call_id === undefined &&
    ("function" in tool || "input_schema" in tool || "parameters" in tool)
  );
}

function usageOf(details: Fields): Usage | undefined {
  const count = (pattern: RegExp) => asNumber(details[Object.keys(details).find((key) => pattern.test(key)) ?? ""]);
  const input = count(/^(?:input|input_tokens|prompt_tokens)$/);
  const output = count(/^(?:output|output_tokens|completion_tokens)$/);
  const cacheRead = count(/cache_?read|cached/i);
  const cacheWrite = count(/cache_?(?:creation|write)/i);
  if (!input && !output) return undefined;
  // Each kind of token should be counted once, apart from the others, but some integrations leave cached ones in `input`.
  const whole = input === undefined || input + (output ?? 0) === count(/^total/);
  return tokenCounts({
    input: whole ? input : input + (cacheRead ?? 0) + (cacheWrite ?? 0),
    output,
    cacheRead,
    cacheWrite,
  });
}
