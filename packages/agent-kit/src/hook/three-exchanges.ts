import type { Check, HookState } from "./state";

const ROUNDS = 3;
const MAX_CHECKS = 20;

/** Notes a command's result. `failure` is missing if it passed. */
export function noteCheck(
  state: HookState,
  command: string,
  failure: string | undefined,
): { state: HookState; message?: string } {
  const known = state.checks.find((check) => check.command === command);
  const others = state.checks.filter((check) => check !== known);
  if (failure === undefined) return { state: known ? { ...state, checks: others } : state };

  // A different failure is progress, and running a check again with no edit in between is no attempt.
  const same = known?.failure === failure ? known : undefined;
  const isAttempt = same ? state.edits > same.edits : !known && state.edits > 0;
  const check: Check = {
    command,
    failure,
    rounds: (same?.rounds ?? 0) + (isAttempt ? 1 : 0),
    failed_before_edits: same?.failed_before_edits ?? !isAttempt,
    edits: state.edits,
  };
  const next = { ...state, checks: [...others.slice(1 - MAX_CHECKS), check] };
  if (!isAttempt) return { state: next };
  if (check.rounds >= ROUNDS) return { state: next, message: stopMessage(check) };
  return {
    state: next,
    message: check.rounds === ROUNDS - 1 && check.failed_before_edits ? lastChance(check) : undefined,
  };
}

/** Why edits are refused, if they are. */
export function reasonToStop({ checks }: HookState): string | undefined {
  const stuck = checks.find(({ rounds }) => rounds >= ROUNDS);
  return stuck && stopMessage(stuck);
}

/** A new strategy gets three attempts of its own. */
export function changeStrategy(state: HookState): HookState {
  if (state.checks.every(({ rounds }) => rounds === 0)) return state;
  return {
    ...state,
    checks: state.checks.map((check) => ({ ...check, rounds: 0, failed_before_edits: true, edits: state.edits })),
  };
}

function stopMessage({ command, rounds }: Check): string {
  return (
    `faultpath, three-exchange rule: \`${command}\` has failed in the same way after ${rounds} rounds of edits. ` +
    "Stop patching: the edits are not reaching the cause. Re-plan from the symptom. Edits are refused until you " +
    'change strategy in one of these ways: classify the symptom (the faultpath classify tool, or `faultpath bank classify "…"`), ' +
    "look at live values (`faultpath debug`), or ask the user. After that you may add logging or try a new fix."
  );
}

function lastChance({ command }: Check): string {
  return (
    `faultpath, three-exchange rule: two fixes have left \`${command}\` failing in the same way. ` +
    "Stop and find the cause before a third. If that fails too, edits are refused until you re-plan."
  );
}
