import type { Atlas } from "@faultpath/atlas";
import { indexAtlas } from "./atlas-index";
import type { ResolvedFailure } from "./resolution";

const inWords = (id: string) => id.replaceAll("_", " ");

/** A failure's title as it reads inside a sentence. An acronym keeps its capitals. */
export function nameOf(id: string, atlas: Atlas): string {
  const title = indexAtlas(atlas).failures.get(id)?.title ?? inWords(id);
  return title.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase());
}

/** The labels of the signals that hold. */
export function labelsOf(failure: ResolvedFailure, atlas: Atlas): string[] {
  const defined = indexAtlas(atlas).failures.get(failure.id)?.signals;
  return Object.keys(failure.signals)
    .filter((id) => failure.signals[id])
    .map((id) => defined?.find((signal) => signal.id === id)?.label ?? inWords(id));
}

/** The failure's name and its steps: "tool call loop (steps 4-11)". */
export function mention(failure: ResolvedFailure, atlas: Atlas): string {
  const { step, last_step: last = step, recovered } = failure;
  const notes = step === undefined ? [] : [last === step ? `step ${step}` : `steps ${step}-${last}`];
  if (recovered) notes.push("which the run got past");
  return nameOf(failure.id, atlas) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
}

/** The mention, and then what showed the failure. */
export function account(failure: ResolvedFailure, atlas: Atlas): string {
  const shown = failure.summary ?? labelsOf(failure, atlas).join("; ");
  return mention(failure, atlas) + (shown ? `: ${shown}` : "");
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
}

/** "a, b and c", cut to the first five. */
export function series(items: string[]): string {
  const shown = items.length > 6 ? [...items.slice(0, 5), `${items.length - 5} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
