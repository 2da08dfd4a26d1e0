import { asArray, asNumber, asObject, asString, type Fields, isObject, unwrapJson } from "../../json";
import type { Span, SpanEvent } from "../span";
import { unwrapBlocks } from "./unflatten";
import type { SpanKind } from "./vocabulary";

export interface GenAiEvent {
  /** A message's role, or `choice` for a reply. */
  role: string;
  payload: Fields;
  /** Named as the conventions name it, which only the record of a model call is. */
  standard: boolean;
}

const EVENT_NAME = /^gen_ai\.(?:(\w+)\.message|(choice))$/;

/** The messages that a span carries as span events or log records. */
export function genAiEvents(span: Span): GenAiEvent[] {
  // Pydantic AI kept them in an attribute.
  const inline = asArray(unwrapJson(span.attributes.events)).filter(isObject);
  return [
    ...span.events.flatMap(fromEvent),
    ...inline.flatMap((payload) => named(asString(payload["event.name"]) ?? "", payload)),
  ];
}

export function isReplyEvent({ name, body }: SpanEvent): boolean {
  return name === "gen_ai.choice" && !asNumber(asObject(body).index);
}

function fromEvent({ name, attributes, body }: SpanEvent): GenAiEvent[] {
  const payload = asObject(unwrapJson(body ?? attributes["gen_ai.event.content"] ?? attributes));
  if (EVENT_NAME.test(name) || body === undefined) return named(name, payload);
  // AWS's distribution moves a span's events into one log record.
  const moved = (side: unknown, role?: string) =>
    asArray(asObject(side).messages)
      .filter(isObject)
      .map((message) => ({
        role: role ?? asString(message.role) ?? "user",
        payload: isObject(message.content) ? message.content : message,
        standard: false,
      }));
  return [...moved(payload.input), ...moved(payload.output, "choice")];
}

function named(name: string, payload: Fields): GenAiEvent[] {
  const [, role, choice] = EVENT_NAME.exec(name) ?? [];
  return (role ?? choice) ? [{ role: role ?? "choice", payload, standard: true }] : [];
}

/** What the events say went in and came out, in the shapes of OpenAI's API. */
export function eventContent(events: GenAiEvent[], kind: SpanKind | undefined): { input?: unknown; output?: unknown } {
  if (events.length === 0) return {};
  if (kind === "tool") return toolContent(events);
  const last = events.at(-1);
  const answer = kind !== "model" && last?.role === "assistant" ? last : undefined;
  const reply = events.find(({ role }) => role === "choice") ?? answer;
  const messages = events.filter((event) => event !== reply && event.role !== "choice").map(toMessage);
  // Bedrock's instrumentation tells each result twice: as a tool message, and inside the user's message.
  const told = new Set(
    messages.flatMap(({ content }) => asArray(content).map((b) => asObject(asObject(b).toolResult).toolUseId)),
  );
  const input = messages.filter(({ tool_call_id: id }) => id === undefined || !told.has(id));
  return {
    input: input.some(hasContent) ? input : undefined,
    output: reply && { choices: [{ message: toMessage(reply), finish_reason: reply.payload.finish_reason }] },
  };
}

const hasContent = ({ content }: Fields) => content !== undefined;

function toMessage({ role, payload }: GenAiEvent): Fields {
  // A reply's `message` is an object, or for Strands its content alone, which may itself be JSON.
  const inner = unwrapJson(payload.message);
  const isMessage =
    isObject(inner) &&
    (Object.keys(inner).length === 0 || ["role", "content", "tool_calls"].some((key) => key in inner));
  const message = isMessage ? inner : payload;
  const text = message.content ?? (isMessage ? undefined : payload.message);
  const content = role === "tool" && message.id !== undefined ? text : unwrapBlocks(text);
  const holds = (key: string) => asArray(content).some((block) => key in asObject(block));
  if (holds("toolResult")) return { role: "user", content };
  return {
    role: role === "choice" ? "assistant" : role,
    content,
    tool_calls: holds("toolUse") ? undefined : unwrapJson(message.tool_calls ?? payload.tool_calls),
    tool_call_id: role === "tool" ? (message.id ?? message.tool_call_id) : undefined,
  };
}

function toolContent(events: GenAiEvent[]): { input?: unknown; output?: unknown } {
  const told = (key: string) => events.find(({ payload }) => key in payload)?.payload[key];
  const reply = events.find(({ role }) => role === "choice")?.payload;
  const [first, second] = events.filter(({ role }) => role !== "choice").map(({ payload }) => payload.content);
  return {
    input: told("gen_ai.tool.input") ?? first,
    output: told("gen_ai.tool.output") ?? unwrapBlocks(reply?.message ?? reply?.content) ?? second,
  };
}
