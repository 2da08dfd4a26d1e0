import { textOf } from "../text-of";
import type { TokenCounter } from "../tokens";
import { edit, type Item, isInstruction, type PromptGuard } from "./item";

const CUT = "\n[… cut to fit the context window …]\n";

export const trimming: PromptGuard = (items, { history }, countTokens) => {
  const shorten = (limit: number) => (item: Item) => (item.role === "tool" ? cut(item, limit, countTokens) : item);
  const sizeOf = (some: Item[]) => some.reduce((sum, item) => sum + itemTokens(item, countTokens), 0);

  const groups = groupCallsWithResults(items.map(shorten(history.max_result_tokens)));
  const requests = groups.filter(([first]) => first?.role === "user");
  // The latest exchange stays, or the model would only make the same call again.
  const needed = new Set([requests.at(-1), groups.at(-1), ...groups.filter((group) => group.some(isInstruction))]);
  // The opening request often states the task, so it is the last to go.
  const opening = requests[0];
  const droppable = [...groups.filter((group) => group !== opening), ...(opening ? [opening] : [])];

  const kept = new Set(groups);
  let excess = sizeOf(groups.flat()) - history.max_tokens;
  for (const group of droppable) {
    if (excess <= 0) break;
    if (needed.has(group)) continue;
    kept.delete(group);
    excess -= sizeOf(group);
  }

  let trimmed = [...kept].flat();
  const results = trimmed.filter(({ role }) => role === "tool");
  if (excess > 0 && results.length > 0) trimmed = trimmed.map(shorten((sizeOf(results) - excess) / results.length));
  if (trimmed.length === items.length && trimmed.every((item, index) => item === items[index])) return undefined;
  return { items: trimmed, reason: `The prompt of ${sizeOf(items)} tokens is trimmed to ${sizeOf(trimmed)}.` };
};

export function itemTokens({ text, calls }: Item, countTokens: TokenCounter): number {
  return countTokens(text) + (calls?.length ? countTokens(textOf(calls)) : 0);
}

/** Keeps both ends, since an output says what it is at the start and how it went at the end. */
function cut(item: Item, limit: number, countTokens: TokenCounter): Item {
  const size = countTokens(item.text);
  if (size <= limit || item.text.length <= CUT.length) return item;
  const half = Math.max(0, Math.floor(((item.text.length * limit) / size - CUT.length) / 2));
  const head = item.text.slice(0, half).replace(/[\uD800-\uDBFF]$/, "");
  const tail = item.text.slice(item.text.length - half).replace(/^[\uDC00-\uDFFF]/, "");
  return edit(item, head + CUT + tail);
}

/** Runs of items that a provider accepts only together: reasoning, the calls that it led to, and their results. */
function groupCallsWithResults(items: Item[]): Item[][] {
  const groups: Item[][] = [];
  const open = new Set<string>();
  items.forEach((item, index) => {
    const previous = items[index - 1]?.role;
    const continues = previous === "reasoning" || (previous === "model" && item.role === "model");
    if (item.role === "user" || (previous === "tool" && item.role !== "tool")) open.clear();
    const group = groups.at(-1);
    if (
      group &&
      item.role !== "user" &&
      (continues || open.size > 0 || item.role === "tool" || item.role === "other")
    ) {
      group.push(item);
    } else groups.push([item]);
    for (const { id } of item.calls ?? []) open.add(id);
    if (item.answers) open.delete(item.answers.id);
  });
  return groups;
}
