import { addInstructions } from "./add-instructions";
import type { PromptGuard } from "./item";

export const promptRules: PromptGuard = (items, policy) => {
  const ruled = addInstructions(items, policy.prompt.rules);
  return ruled === items ? undefined : { items: ruled, reason: "The policy's rules belong in the system prompt." };
};
