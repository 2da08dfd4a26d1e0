import { errorType, flag, json, number, oneOf, step, text } from "./fact";

/** What a rule can ask about a step that it has selected. */
export const STEP_FACTS = {
  number: number("The step's place in the run, from 1."),
  kind: oneOf(["system", "user", "model", "tool", "retrieval"], "What kind of step it is."),
  name: text("The tool that was called."),
  args: json("The call's arguments."),
  failed: flag("The step ended in an error."),
  error_type: errorType("The type of that error."),
  next: step("The step after it."),
};

export type StepFactName = keyof typeof STEP_FACTS;
