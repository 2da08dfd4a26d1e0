import type { GuardSteps } from "./guard";

export const forcedChoice: GuardSteps = {
  result: (_, { call, error }) => ({ set: { last_tool: error ? undefined : call.name } }),

  tool_choice({ last_tool, warning }, { choice }) {
    // `required` is often by design, with the answer given through a tool, so it stands until the agent loops.
    const spent = typeof choice === "object" ? choice.name === last_tool : choice === "required" && warning;
    if (!spent) return undefined;
    return { verdict: { action: "edit", reason: "tool_choice is released, so that the model can answer." } };
  },
};
