import type { Run } from "@faultpath/trace";
import type { DiagnosedInput } from "./documents";

// Indexing every word of a run would cost more than diagnosing it.
const MAX_TEXT = 1000;
const MAX_WORDS = 500;
const MAX_WORD = 64;

/** Words are cut here, not by the database, so that both databases find the same runs. */
export function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}])+/gu) ?? [];
  return words.map((word) => word.slice(0, MAX_WORD));
}

/** The distinct words by which a run can be found. */
export function searchWords(entry: DiagnosedInput, traceId = ""): string[] {
  const words = new Set(wordsOf(traceId));
  for (const text of new Set(searchableTexts(entry))) {
    if (words.size >= MAX_WORDS) break;
    for (const word of wordsOf(text?.slice(0, MAX_TEXT) ?? "")) words.add(word);
  }
  return [...words];
}

/** The most telling come first. */
function searchableTexts({ input, diagnosis }: DiagnosedInput): (string | undefined)[] {
  return [
    diagnosis.run.id,
    diagnosis.run.source,
    diagnosis.root_cause?.signature,
    ...diagnosis.failures.flatMap((failure) => [failure.id, failure.title, failure.summary]),
    ...(diagnosis.failures[0]?.evidence ?? []).map(({ quote }) => quote),
    ...("run" in input ? textsOfRun(input.run) : []),
    ...diagnosis.failures.flatMap(({ evidence }) => evidence.map(({ quote }) => quote)),
  ];
}

function textsOfRun({ steps, conversation_id }: Run): (string | undefined)[] {
  const requests = steps.flatMap((step) => (step.kind === "user" ? [step.content] : []));
  return [
    conversation_id,
    ...steps.flatMap((step) => [step.agent, "name" in step ? step.name : "", "model" in step ? step.model : ""]),
    requests[0],
    steps.findLast((step) => step.kind === "model")?.content,
    ...steps.map((step) => ("error" in step ? step.error?.message : "")),
    ...requests,
  ];
}
