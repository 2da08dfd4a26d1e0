import type { GuardSteps } from "./guard";

const reason = "The reply was cut off at the output limit. Send a shorter one, or do the work in smaller parts.";

export const truncatedOutput: GuardSteps = {
  reply: (_, { finishReason }) =>
    finishReason === "length" ? { verdict: { action: "fail", errorType: "response", reason } } : undefined,
};
