import type { ModelStep, Run } from "@faultpath/trace";
import type { Item } from "../prompt/item";
import { fromPromptItem } from "../prompt/prompt-items";

/** What a model call was sent. Where that was not recorded, only the results that it was the first to see. */
export function promptOf(run: Run, step: ModelStep, place: number): Item[] {
  const pieces = run.prompt_items ?? [];
  if (step.prompt) return step.prompt.flatMap(([start, end]) => pieces.slice(start, end).map(fromPromptItem));
  const items: Item[] = [];
  for (let index = place - 1; index >= 0; index--) {
    const earlier = run.steps[index];
    if (earlier?.kind !== "tool") break;
    const id = String(index);
    if (!earlier.call_missing) items.push(fromPromptItem({ type: "call", call_id: id, name: earlier.name }));
    items.push(fromPromptItem({ type: "result", call_id: id, text: earlier.result ?? "" }));
  }
  return items;
}
