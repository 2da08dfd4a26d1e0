import type { GuardSteps } from "./guard";

export const finalReply: GuardSteps = {
  end: (_, { answered }) =>
    answered ? undefined : { verdict: { action: "reply", reason: "The run ended with no answer for the user." } },
};
