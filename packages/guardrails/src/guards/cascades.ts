import { type GuardSteps, isFault } from "./guard";

export const cascades: GuardSteps = {
  turn({ failures }, _, { limits }) {
    if (failures < limits.max_tool_failures) return undefined;
    return {
      verdict: { action: "stop", stopReason: "tool_failures", reason: `${failures} tool calls failed in a row.` },
    };
  },
  call_blocked: ({ failures }, { by }) => (by.errorType === "denied" ? undefined : { set: { failures: failures + 1 } }),
  result({ failures }, { error }) {
    if (error) return isFault(error) ? { set: { failures: failures + 1 } } : undefined;
    return failures > 0 ? { set: { failures: 0 } } : undefined;
  },
};
