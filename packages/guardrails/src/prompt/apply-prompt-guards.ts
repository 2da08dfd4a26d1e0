import type { FullPolicy, GuardName } from "@faultpath/policy";
import { type Decision, decide } from "../decision";
import type { TokenCounter } from "../tokens";
import { historyRepair } from "./history-repair";
import { instructionPriority } from "./instruction-priority";
import type { Item, PromptGuard } from "./item";
import { promptRules } from "./prompt-rules";
import { trimming } from "./trimming";

/** Trimming comes last, so that it counts what the others add. */
const PROMPT_GUARDS: [GuardName, PromptGuard][] = [
  ["history_repair", historyRepair],
  ["instruction_priority", instructionPriority],
  ["prompt_rules", promptRules],
  ["trimming", trimming],
];

export function applyPromptGuards(prompt: Item[], policy: FullPolicy, countTokens: TokenCounter) {
  let items = prompt;
  const decisions: Decision[] = [];
  for (const [name, guard] of PROMPT_GUARDS) {
    const change = policy.guards[name] === "off" ? undefined : guard(items, policy, countTokens);
    const decision = change && decide(policy, name, { action: "edit", reason: change.reason });
    if (decision) decisions.push(decision);
    if (change && decision?.enforced) items = change.items;
  }
  return { items, decisions };
}
