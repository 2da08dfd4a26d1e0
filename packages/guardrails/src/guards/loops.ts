import type { FullPolicy } from "@faultpath/policy";
import { findLoop, NO_CALLS, observeCall, saysInProgress } from "@faultpath/trace";
import type { RunState } from "../state/run-state";
import type { Events, GuardSteps, Outcome } from "./guard";

import { ObservedResult } from "./observed-result";

const REASONS = {
  loop: "The agent went on repeating itself after a warning.",
  poll_deadline: "Polling gave the same result until its deadline.",
};

export const loops: GuardSteps = {
  turn: ({ stuck }) => stuck && { verdict: { action: "stop", stopReason: stuck, reason: REASONS[stuck] } },

  turn_started: ({ warning }) => warning && { set: { warning: { ...warning, heard: true } } },

  call({ warning, loop }, { call }) {
    const cycle = warning?.heard ? findLoop(loop, call.key) : undefined;
    if (!cycle || cycle.repeats !== findLoop(loop)?.repeats) return undefined;
    const reason = `${call.name} was not run: this call has already given the same result ${cycle.repeats} times.`;
    return { set: { stuck: "loop" }, verdict: { action: "refuse", errorType: "denied", tool: call.name, reason } };
  },

  // A model can loop on a refusal as well as on a result.
  call_blocked: (state, { call, at, by }, policy) =>
    by.guard === "loops" ? undefined : observe(state, { call, at, text: by.reason }, policy),

  result: observe,

  consent: ({ approvals }, { id }) =>
    approvals.some((approval) => approval.id === id && approval.status === "pending")
      ? { set: { loop: NO_CALLS, warning: undefined, stuck: undefined } }
      : undefined,
};

function observe(state: RunState, { call, at, text, error }: Events["result"], { limits }: FullPolicy): Outcome {
  // Only a repeated call can be part of a cycle, so only then does it matter whether it waits.
  const repeated = state.loop.recent.some((earlier) => earlier.call === call.key);
  const waiting = repeated && (call.waits || (call.settings.polls === undefined && !error && saysInProgress(text)));
  const loop = observeCall(state.loop, new ObservedResult(call.key, text, waiting));
  const cycle = findLoop(loop);

  if (cycle?.polling) {
    const since = state.polling_since ?? at;
    const waited = at === undefined || since === undefined ? 0 : at - since;
    const late = waited > (call.settings.poll_deadline_ms ?? limits.poll_deadline_ms);
    return { set: { loop, warning: undefined, polling_since: since, stuck: late ? "poll_deadline" : state.stuck } };
  }
  if (!cycle || cycle.repeats < limits.max_repeat_calls) {
    return { set: { loop, warning: undefined, polling_since: undefined } };
  }
  if (state.warning) {
    const ignored = cycle.repeats > Math.max(2, limits.max_repeat_calls);
    return { set: { loop, stuck: ignored ? "loop" : state.stuck } };
  }
  const what = cycle.length === 1 ? `This call of ${call.name} has` : `Your last ${cycle.length} calls have`;
  const reason = `You are repeating yourself. ${what} given the same result ${cycle.repeats} times. Try something else, or answer with what you have.`;
  return {
    set: { loop, warning: { text: reason, heard: false } },
    verdict: { action: "warn", tool: call.name, reason },
  };
}
