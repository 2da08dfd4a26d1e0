import { BankError } from "../bank-error";
import type { Session, SessionEvent } from "./session-schema";

export const ATTEMPT_LIMIT = 3;

type Event<Type> = Extract<SessionEvent, { type: Type }>;

export const isOpen = ({ step }: Session): boolean => step !== "done" && step !== "abandoned";

function check(session: Session, { pattern, applies, note }: Event<"check">): Partial<Session> {
  if (applies) {
    const name = session.matches.find(({ id }) => id === pattern)?.name;
    return { step: "fix", pattern, root_cause: note ?? `A case of ${pattern}${name ? `, ${name}` : ""}` };
  }
  const matches = session.matches.filter(({ id }) => id !== pattern);
  if (session.pattern === pattern) return { matches, step: "reproduce", pattern: undefined, root_cause: undefined };
  const worthChecking = matches.some(({ confidence }) => confidence !== "low");
  return { matches, step: session.step === "pattern_check" && !worthChecking ? "reproduce" : session.step };
}

function attempt(session: Session, { progress, hypothesis, verdict }: Event<"attempt">): Partial<Session> {
  if (verdict && !hypothesis) throw new BankError("A verdict needs the rank of the hypothesis that it is about.");
  if (hypothesis && hypothesis > session.hypotheses.length) {
    throw new BankError(`There is no hypothesis ${hypothesis}: the session has ${session.hypotheses.length}.`);
  }
  const hypotheses = session.hypotheses.map((one, i) =>
    verdict && i + 1 === hypothesis ? { ...one, status: verdict } : one,
  );
  const count = progress || verdict === "confirmed" ? 0 : session.attempts_without_progress + 1;
  let { step } = session;
  if (verdict === "confirmed") step = "diagnose";
  else if (verdict && hypotheses.every(({ status }) => status === "refuted")) step = "hypothesize";
  return { step, hypotheses, attempts_without_progress: count, stopped: count >= ATTEMPT_LIMIT };
}

function replan({ events }: Session, { strategy }: Event<"replan">): Partial<Session> {
  const gist = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  if (events.some((event) => event.type === "replan" && gist(event.strategy) === gist(strategy))) {
    throw new BankError(`This session has already used the strategy "${strategy}". Choose a different one.`);
  }
  return { step: "hypothesize", attempts_without_progress: 0, stopped: false };
}

function changesOf(session: Session, event: SessionEvent): Partial<Session> {
  switch (event.type) {
    case "check":
      return check(session, event);
    case "reproduce":
      return { step: "hypothesize" };
    case "hypothesize": {
      const settled = session.hypotheses.filter(({ status }) => status !== "open");
      const open = event.causes.map((cause) => ({ cause, status: "open" as const }));
      return { step: "isolate", hypotheses: [...open, ...settled] };
    }
    case "attempt":
      return attempt(session, event);
    case "replan":
      return replan(session, event);
    case "isolate":
      return { step: "diagnose", attempts_without_progress: 0 };
    case "diagnose":
      return { step: "fix", root_cause: event.root_cause, pattern: event.pattern };
    case "fix":
      if (!session.root_cause) throw new BankError("A fix needs a root cause. Diagnose first, or confirm a pattern.");
      return { step: "record", fix: event.note };
    case "finish":
      if (session.step !== "record") throw new BankError("There is no fix to record yet. Report the fix, then finish.");
      return { step: "done" };
    case "abandon":
      return { step: "abandoned", stopped: false };
  }
}

/** The session after an event. Steps may be skipped, but a fix needs a cause, and a stop needs a new strategy. */
export function advance(session: Session, event: SessionEvent): Session {
  if (!isOpen(session)) throw new BankError(`The session ${session.id} has ended. Start a new one.`);
  if (session.stopped && event.type !== "replan" && event.type !== "abandon") {
    throw new BankError(
      `The session is stopped: ${ATTEMPT_LIMIT} attempts in a row made no progress. Replan with a new strategy to go on.`,
    );
  }
  return { ...session, ...changesOf(session, event), events: [...session.events, event] };
}
