import type { GuardSteps } from "./guard";

export const budget: GuardSteps = {
  turn({ tokens }, { reserved }, { limits }) {
    if (tokens + reserved < (limits.token_budget ?? Infinity)) return undefined;
    const owed = reserved > 0 ? `, and calls in flight need about ${reserved} more` : "";
    const reason = `The run has used ${tokens} of its ${limits.token_budget} tokens${owed}.`;
    return { verdict: { action: "stop", stopReason: "token_budget", reason } };
  },
};
