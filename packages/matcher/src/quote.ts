import { commandOf, maskSecrets, type Step, stripControls } from "@faultpath/trace";

const QUOTE_LENGTH = 200;
/** Masking sees more than is kept, so that a secret which the cut would split is still recognised. */
const MASKING_MARGIN = 4000;

/** One safe line of a trace's text. */
export function excerpt(text: string, length: number): string {
  const line = maskSecrets(stripControls(text.trimStart().slice(0, length + MASKING_MARGIN)))
    .replace(/\s+/g, " ")
    .trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** What a step said or did, in the trace's own words. */
export function quoteStep(step: Step, next: Step | undefined): string {
  if (step.kind === "tool") {
    const input = step.raw_args ?? commandOf(step.args) ?? JSON.stringify(step.args) ?? "";
    const call = `${excerpt(step.name, 60)}(${excerpt(input, QUOTE_LENGTH / 2)})`;
    const outcome = step.error?.message || step.result;
    return outcome === undefined ? call : `${call} -> ${excerpt(outcome, QUOTE_LENGTH * 0.75) || "(empty)"}`;
  }
  if (step.kind === "retrieval") {
    const outcome = step.error?.message ?? step.documents[0]?.content ?? `${step.documents.length} documents`;
    return `${excerpt(step.query ?? "retrieval", QUOTE_LENGTH / 2)} -> ${excerpt(outcome, QUOTE_LENGTH * 0.75)}`;
  }
  if (step.kind === "model" && step.error) return excerpt(step.error.message || step.error.type, QUOTE_LENGTH);
  const said = excerpt(step.content ?? "", QUOTE_LENGTH);
  if (said || step.kind !== "model") return said || "(no text was recorded)";
  const { finish_reason, tool_choice } = step;
  const settings = [
    next?.kind === "tool" ? `calls ${next.name}` : "no text was recorded",
    finish_reason === "length" && "finish_reason: length",
    tool_choice &&
      tool_choice !== "auto" &&
      `tool_choice: ${typeof tool_choice === "string" ? tool_choice : tool_choice.name}`,
  ];
  return `(${excerpt(settings.filter(Boolean).join(", "), QUOTE_LENGTH)})`;
}
