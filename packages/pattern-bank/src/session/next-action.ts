import { ATTEMPT_LIMIT } from "./advance";
import type { Session } from "./session-schema";

/** What the protocol asks for now, in a sentence or two. */
export function nextAction(session: Session): string {
  if (session.stopped) {
    return `STOP: ${ATTEMPT_LIMIT} attempts made no progress. Revert them, then replan: start again from the symptom, add logging, or switch strategy.`;
  }
  const rank = session.hypotheses.findIndex(({ status }) => status === "open") + 1;
  const actions: Record<Session["step"], string> = {
    pattern_check: `Go through the checklist of ${session.matches[0]?.id ?? "the likeliest pattern"}, and say whether it applies.`,
    reproduce: "Make the bug happen on demand, and note how.",
    hypothesize: "Name two or three possible causes, the likeliest first.",
    isolate: `Test ${rank ? `hypothesis ${rank}` : "one cause"} with an experiment that halves the search, and report the attempt.`,
    diagnose: "Trace the call chain from the cause to the symptom, and state the root cause.",
    fix: "Make the smallest change that removes the root cause, and see that the bug no longer reproduces.",
    record: "Finish, to record the trajectory in a domain catalog.",
    done: `Nothing: the trajectory is recorded as ${session.trajectory}.`,
    abandoned: "Nothing: the session was abandoned.",
  };
  return actions[session.step];
}
