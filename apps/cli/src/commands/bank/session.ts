import {
  listSessions,
  nextAction,
  readSession,
  type Session,
  type SessionEvent,
  startSession,
  updateSession,
} from "@faultpath/pattern-bank/node";
import { plain, table } from "@faultpath/report";
import { maskJson, maskSecrets } from "@faultpath/trace";
import { type BankFlags, scopeOf } from "./flags";
import { answer, hang, openAndWarn, style, warnOf } from "./output";

type SessionFlags = BankFlags & { id?: string };

/** Each step's title, and the subcommands that complete it. */
const STEPS: Record<Session["step"], [title: string, ...commands: string[]]> = {
  pattern_check: ["1 of 7, pattern check", "confirm PATTERN", "rule-out PATTERN"],
  reproduce: ["2 of 7, reproduce", "reproduce HOW"],
  hypothesize: ["3 of 7, hypothesize", "hypothesize CAUSE..."],
  isolate: ["4 of 7, isolate", "attempt WHAT [--progress] [--confirms RANK | --refutes RANK]", "isolate WHERE"],
  diagnose: ["5 of 7, diagnose", "diagnose ROOT-CAUSE [--pattern ID]"],
  fix: ["6 of 7, fix", "fix CHANGE", "attempt WHAT"],
  record: ["7 of 7, record", "finish --domain NAME [--key-insight TEXT]"],
  done: ["done"],
  abandoned: ["abandoned"],
};

const field = (name: string, ...items: (string | undefined)[]) =>
  items.flatMap((item, i) => hang((i === 0 ? name : "").padEnd(12), item ?? ""));

function show(session: Session, flags: BankFlags): Promise<void> {
  const [title, ...commands] = STEPS[session.step];
  const attempts = session.events.filter((event) => event.type === "attempt");
  const stalled = session.attempts_without_progress;
  const next = nextAction(session);
  return answer(flags, { ...session, next }, [
    [
      ...field("Symptom", session.symptom),
      ...field("Step", title),
      ...field("Patterns", ...session.matches.map(({ id, name, confidence }) => `${id} ${name} (${confidence})`)),
      ...field("Strategy", session.events.findLast((event) => event.type === "replan")?.strategy),
      ...field("Hypotheses", ...session.hypotheses.map(({ cause, status }, i) => `${i + 1}. ${cause} (${status})`)),
      ...field("Attempts", ...attempts.map(({ note }, i) => `${i + 1}. ${note}`)),
      ...field("Stalled", stalled > 0 ? `${stalled} in a row with no progress` : undefined),
      ...field("Root cause", session.root_cause),
      ...field("Fix", session.fix),
    ],
    [
      ...field("Next", next).map(session.stopped ? style.bad : String),
      ...(session.stopped ? ["replan STRATEGY"] : commands).map(
        (command) => `${"".padEnd(12)}${style.command(`faultpath bank session ${command}`)}`,
      ),
    ],
  ]);
}

export async function start(words: string[], flags: BankFlags): Promise<void> {
  await openAndWarn();
  await show(await startSession(maskSecrets(words.join(" "))), flags);
}

export const status = async (flags: SessionFlags): Promise<void> => show(await readSession({ id: flags.id }), flags);

export const update = async (event: SessionEvent, flags: SessionFlags): Promise<void> =>
  show(await updateSession(maskJson(event), { id: flags.id, scope: scopeOf(flags) }), flags);

export async function list(flags: BankFlags): Promise<void> {
  const found = await listSessions();
  warnOf(found.problems);
  const rows = found.sessions.map(({ id, step, stopped }) => [plain(id), stopped ? "stopped" : STEPS[step][0]]);
  await answer(flags, found, [rows.length > 0 ? table(rows) : ["No sessions yet."]]);
}
