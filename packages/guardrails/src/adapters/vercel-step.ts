import type { PrepareStepFunction } from "ai";
import { findEnforced } from "../decision";
import type { Session } from "../live/session";
import { readToolChoice } from "../prompt/read-tools";

/** The SDK throws at a reply in text while a tool is forced, so the choice is released before a guard needs one. */
export function releasingStep(
  session: Session,
  toolChoice: unknown,
  prepareStep?: PrepareStepFunction,
): PrepareStepFunction {
  return async (options) => {
    const step = await prepareStep?.(options);
    const choice = readToolChoice(step?.toolChoice ?? toolChoice);
    if (choice === undefined || choice === "auto" || choice === "none") return step;

    const { stepper } = session.setup;
    const isNewRequest = options.messages.at(-1)?.role === "user";
    const state = isNewRequest ? stepper(session.state, { type: "user" }).state : session.state;
    const { decisions } = stepper(state, { type: "turn", preflight: false, reserved: session.shared.reserved });
    const release =
      findEnforced(decisions, "stop") ??
      (!isNewRequest &&
        session.setup.policy.guards.forced_choice === "enforced" &&
        findEnforced(session.raise({ type: "tool_choice", choice }), "edit"));
    return release ? { ...step, toolChoice: "auto" } : step;
  };
}
