import type { GuardSteps } from "./guard";

export const stepCap: GuardSteps = {
  turn({ turns, turn_open }, { preflight }, { limits }) {
    const counted = turn_open && !preflight;
    if (counted || turns < (limits.max_loop_count ?? Infinity)) return undefined;
    const reason = `The model has had its ${limits.max_loop_count} turns.`;
    return { set: { turn_open: false }, verdict: { action: "stop", stopReason: "step_limit", reason } };
  },
  turn_started: ({ turns, turn_open }, { preflight }) => ({
    set: { turns: turn_open && !preflight ? turns : turns + 1, turn_open: preflight },
  }),
};
