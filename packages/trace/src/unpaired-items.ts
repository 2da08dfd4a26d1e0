import type { PromptItem } from "./run";

export interface UnpairedItem {
  index: number;
  problem: "result_without_call" | "call_without_result" | "reasoning_without_reply";
}

/** The items for which a provider rejects a prompt. Calls and results with no id pair up in order. */
export function findUnpairedItems(prompt: readonly PromptItem[]): UnpairedItem[] {
  const unpaired: UnpairedItem[] = [];
  const open = new Map<string | undefined, number[]>();
  for (const [index, item] of prompt.entries()) {
    if (item.type === "call") {
      const waiting = open.get(item.call_id);
      if (waiting) waiting.push(index);
      else open.set(item.call_id, [index]);
    } else if (item.type === "result") {
      const id = open.has(item.call_id)
        ? item.call_id
        : item.call_id === undefined
          ? open.keys().next().value
          : undefined;
      const waiting = open.get(id);
      if (waiting?.shift() === undefined) unpaired.push({ index, problem: "result_without_call" });
      if (waiting?.length === 0) open.delete(id);
    } else if (item.type === "reasoning") {
      const next = prompt[index + 1];
      const isFollowed = next && (next.type === "text" ? next.role === "model" : next.type !== "result");
      if (!isFollowed) unpaired.push({ index, problem: "reasoning_without_reply" });
    }
  }
  for (const index of [...open.values()].flat()) unpaired.push({ index, problem: "call_without_result" });
  return unpaired.sort((a, b) => a.index - b.index);
}
