import { type Policy, withDefaults } from "@faultpath/policy";
import type { Run } from "@faultpath/trace";
import { createStepper } from "./guards/create-stepper";
import { type ReplayedDecision, RunReplay } from "./recorded/run-replay";

export type { Action, Decision } from "./decision";
export type { ReplayedDecision };

/**
 * Returns a function that feeds a recorded run through the guards of a valid policy, with no timers or promises.
 * The decisions end at the first enforced `stop`, whose step is the first that would not have happened.
 */
export function replayGuards(policy: Policy = {}): (run: Run) => ReplayedDecision[] {
  const full = withDefaults(policy);
  // A recording cannot show what a change of wording would have done.
  full.guards.prompt_rules = "off";
  full.guards.instruction_priority = "off";
  const stepper = createStepper(full);
  return (run) => new RunReplay(run, full, stepper).play();
}
