import type { FullPolicy, GuardName } from "@faultpath/policy";
import { type Decision, findEnforced } from "../decision";
import { mergeView, NEW_AGENT, type RunState, viewOf } from "../state/run-state";
import { answerCheck } from "./answer-check";
import { approvals } from "./approvals";
import { argumentCheck } from "./argument-check";
import { budget } from "./budget";
import { cascades } from "./cascades";
import { duplicateWrites } from "./duplicate-writes";
import { errorResults } from "./error-results";
import { finalReply } from "./final-reply";
import { forcedChoice } from "./forced-choice";
import type { GuardSteps, Outcome, RunEvent } from "./guard";
import { loops } from "./loops";
import { resultCheck } from "./result-check";
import { reviewFlag } from "./review-flag";
import { stepCap } from "./step-cap";
import { truncatedOutput } from "./truncated-output";

/** Where two guards object, the earlier gives the reason. */
const GUARDS: [GuardName, GuardSteps][] = [
  ["budget", budget],
  ["cascades", cascades],
  ["loops", loops],
  ["loops", stepCap],
  ["argument_check", argumentCheck],
  ["duplicate_writes", duplicateWrites],
  ["approvals", approvals],
  ["error_results", errorResults],
  ["result_check", resultCheck],
  ["truncated_output", truncatedOutput],
  ["forced_choice", forcedChoice],
  ["answer_check", answerCheck],
  ["final_reply", finalReply],
  ["review_flag", reviewFlag],
];

export interface Stepped {
  state: RunState;
  decisions: Decision[];
}

export type Stepper = (state: RunState, event: RunEvent) => Stepped;

type AnyStep = (state: RunState, event: RunEvent, policy: FullPolicy) => Outcome | undefined;

/** All the guards of a policy as one pure step, which the live run and replay share. */
export function createStepper(policy: FullPolicy): Stepper {
  const listeners = new Map<string, { guard: GuardName; step: AnyStep }[]>();
  for (const [guard, steps] of GUARDS.filter(([name]) => policy.guards[name] !== "off")) {
    for (const [type, step] of Object.entries(steps)) {
      listeners.set(type, [...(listeners.get(type) ?? []), { guard, step: step as AnyStep }]);
    }
  }

  function dispatch(before: RunState, type: RunEvent["type"], event: RunEvent, decisions: Decision[]): RunState {
    let state = before;
    for (const { guard, step } of listeners.get(type) ?? []) {
      const outcome = step(state, event, policy);
      if (outcome?.set) state = { ...state, ...outcome.set };
      if (outcome?.verdict)
        decisions.push({ guard, ...outcome.verdict, enforced: policy.guards[guard] === "enforced" });
    }
    return state;
  }

  return (run, event) => {
    const decisions: Decision[] = [];
    let state = viewOf(run, event.subAgent);
    if (event.type === "user") state = { ...state, ...NEW_AGENT };
    if (event.type === "reply") state = { ...state, tokens: state.tokens + event.tokens };
    // What a sub-agent is told is no new word from the person, so the writes and approvals of the run stand.
    if (event.type !== "user" || event.subAgent === undefined) state = dispatch(state, event.type, event, decisions);

    if (event.type === "turn" && !findEnforced(decisions, "stop")) {
      // What the guards in shadow think of this turn, preflight has already reported.
      if (!event.preflight && viewOf(run, event.subAgent).turn_open) decisions.length = 0;
      state = dispatch(state, "turn_started", event, decisions);
    } else if (event.type === "call") {
      const by = findEnforced(decisions, "refuse", "hold");
      state = by
        ? dispatch(state, "call_blocked", { ...event, type: "call_blocked", by }, decisions)
        : dispatch(state, "call_started", event, decisions);
    }
    const troubled = ("error" in event && event.error) || decisions.some(({ guard }) => guard !== "approvals");
    if (troubled && !state.troubled) state = { ...state, troubled: true };
    return { state: mergeView(run, event.subAgent, state), decisions };
  };
}
