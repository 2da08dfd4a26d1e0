import { type StepError, typeError } from "@faultpath/trace";
import { asId, asNumber, asObject, asString } from "../../json";
import { isStep, type SpanNode } from "./span-tree";

/** LangGraph pauses for a person, and hands over, by throwing. */
const PAUSE = /^(?:[\w.]+\.)?(?:GraphInterrupt|NodeInterrupt)\b/;
const HAND_OVER = /^(?:[\w.]+\.)?ParentCommand\b/;

/** What a span says of its own failure: empty if it says nothing more, undefined if it did not fail. */
function complaintOf({ span, facts }: SpanNode): string | undefined {
  const event = span.events.findLast(({ name }) => name === "exception" || name.endsWith(".exception"));
  const exception = asObject(event?.attributes);
  const stated = asId(span.attributes["error.type"]);
  // An exception that was recorded on a span which then produced something was handled.
  const implied = span.status === undefined && (stated !== undefined || (event && facts.outputs.length === 0));
  if (span.status !== "error" && !facts.failed && !implied) return undefined;
  const texts = [span.status_message, exception["exception.message"], span.attributes["error.message"]];
  const message = texts.map((text) => asString(text)?.trim()).find(Boolean) ?? "";
  const type = (asString(exception["exception.type"]) ?? stated ?? "").replace(/^.*\.|^(?:Error|_OTHER|\d+)$/, "");
  return message.includes(type) ? message : [type, message].filter(Boolean).join(": ");
}

export function isPaused(node: SpanNode): boolean {
  return PAUSE.test(complaintOf(node) ?? "");
}

export function failureOf(node: SpanNode): StepError | undefined {
  const complaint = complaintOf(node);
  if (complaint === undefined || PAUSE.test(complaint) || HAND_OVER.test(complaint)) return undefined;
  const { attributes: a } = node.span;
  const code = asNumber(a["http.response.status_code"] ?? a["http.status_code"] ?? a["error.type"]);
  const status = code !== undefined && code >= 400 && code < 600 ? code : undefined;
  return typeError(complaint || (status ? `HTTP ${status}` : ""), status);
}

/** The failures of the work beneath a step that is no step itself, such as its HTTP requests. */
export function failuresInside(step: SpanNode): StepError[] {
  const errors = new Map<string, StepError>();
  const stack = withoutRetried(step.children).toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (isStep(node) && node.facts.kind !== "retrieval") continue;
    const error = failureOf(node);
    if (error) errors.set(error.message, { ...error, message: error.message || `${node.span.name} failed` });
    for (const child of withoutRetried(node.children).toReversed()) stack.push(child);
  }
  return [...errors.values()];
}

/** An attempt counts for nothing if the last attempt at the same request succeeded. */
function withoutRetried(siblings: readonly SpanNode[]): SpanNode[] {
  const requestOf = ({ span: { name, attributes } }: SpanNode) =>
    `${name} ${attributes["url.full"] ?? attributes["http.url"]}`;
  const lastAttempts = new Map(siblings.map((node) => [requestOf(node), node]));
  return siblings.filter((node) => !failureOf(node) || failureOf(lastAttempts.get(requestOf(node)) ?? node));
}

/** A step's failure, with the reason taken from beneath it where it gives none that can be typed. */
export function explainedFailure(node: SpanNode, inside: readonly StepError[]): StepError | undefined {
  const own = failureOf(node);
  const cause = inside.at(-1);
  return own?.type === "unknown" && cause ? { ...cause, message: own.message || cause.message } : own;
}
