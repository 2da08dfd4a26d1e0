import { findUnpairedItems, type PromptItem } from "@faultpath/trace";
import type { Item, PromptGuard } from "./item";
import { NOTICE } from "./notice";
import { toPromptItems } from "./prompt-items";

const LOST = `${NOTICE} The result of this call was lost. It may or may not have run.`;

export const historyRepair: PromptGuard = (items) => {
  const pieces = items.flatMap((owner) => toPromptItems(owner).map((piece) => ({ owner, piece })));
  const dropped = new Set<Item>();
  const unanswered = new Map<Item, PromptItem[]>();
  for (const { index, problem } of findUnpairedItems(pieces.map(({ piece }) => piece))) {
    const { owner, piece } = pieces[index] as (typeof pieces)[number];
    if (problem === "call_without_result") unanswered.set(owner, [...(unanswered.get(owner) ?? []), piece]);
    else dropped.add(owner);
  }
  const answered = items.flatMap((item) =>
    dropped.has(item) ? [] : [item, ...(unanswered.get(item) ?? []).flatMap(placeholder)],
  );
  const repaired = placeResults(answered);
  if (repaired.length === items.length && repaired.every((item, index) => item === items[index])) return undefined;
  return {
    items: repaired,
    reason: "The history holds a call, result or reasoning item that is unpaired or out of place.",
  };
};

function placeholder(call: PromptItem): Item[] {
  return call.type === "call"
    ? [{ role: "tool", text: LOST, answers: { id: call.call_id ?? "", name: call.name } }]
    : [];
}

/** Providers want each result directly after the turn that made its call. */
function placeResults(items: Item[]): Item[] {
  const turns: { lead: Item[]; results: Item[] }[] = [];
  const turnOfCall = new Map<string, (typeof turns)[number]>();
  let previous: Item | undefined;
  for (const item of items) {
    const home = item.answers && turnOfCall.get(item.answers.id);
    if (home) {
      home.results.push(item);
      if (item.message) previous = item;
      continue;
    }
    const parallel = previous?.fragment && item.fragment;
    const turn = (parallel && turns.at(-1)) || { lead: [], results: [] };
    if (turn !== turns.at(-1)) turns.push(turn);
    turn.lead.push(item);
    for (const { id } of item.calls ?? []) turnOfCall.set(id, turn);
    previous = item;
  }
  return turns.flatMap(({ lead, results }) => [...lead, ...results]);
}
