import type { GuardSteps } from "./guard";

export const reviewFlag: GuardSteps = {
  end({ troubled }, { answered }) {
    if (answered && !troubled) return undefined;
    const reason = answered
      ? "The run met an error or a guard, so a person should read it."
      : "The run gave no answer.";
    return { verdict: { action: "flag", reason } };
  },
};
