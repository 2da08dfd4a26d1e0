import { toolSettings } from "@faultpath/policy";
import {
  findLoop,
  isRetryable,
  NO_CALLS,
  type ObservedCall,
  observeCall,
  resultFingerprint,
  saysInProgress,
} from "@faultpath/trace";
import { type Call, firstAfter, type RunView } from "../run-view";
import { effectOf, fingerprintOf, hasSucceeded } from "./calls";
import { allTurns, turnOf } from "./conversation";

export interface FoundLoop {
  first: Call;
  last: Call;
  length: number;
  repeats: number;
  description: string;
}

const MIN_REPEATS = 3;
/** Three attempts at a call that fails for a passing reason are what any client would make. */
const ORDINARY_ATTEMPTS = 3;
const PAUSE_MS = 2000;

/** Each stretch in which a call, or a cycle of calls, ran three times or more with the same results. */
export function loops(view: RunView): Map<Call, FoundLoop> {
  const found = new Map<Call, FoundLoop>();
  for (const { calls } of allTurns(view)) {
    const suspects = callsInCycles(calls, view);
    if (suspects.size === 0) continue;
    let state = NO_CALLS;
    for (const [position, call] of calls.entries()) {
      state = observeCall(state, suspects.has(call) ? observe(call, view) : unique(call));
      const loop = findLoop(state);
      if (!loop || loop.polling || loop.repeats < MIN_REPEATS) continue;
      const start = position + 1 - loop.length - (state.streaks[loop.length - 1] ?? 0);
      const first = calls[start] as Call;
      const names = calls.slice(start, start + loop.length).map(({ step }) => step.name);
      const description = `${names.length === 1 ? "call of" : "cycle of"} ${names.join(", ")}`;
      found.set(first, { first, last: call, length: loop.length, repeats: loop.repeats, description });
    }
  }
  for (const loop of found.values()) if (isRetry(loop, view)) found.delete(loop.first);
  return found;
}

const unique = ({ index }: Call): ObservedCall => ({ call: `#${index}`, result: "", waiting: false });

/** The calls that repeat in a cycle, whatever they returned. There are seldom any, and only their results are read. */
function callsInCycles(calls: Call[], view: RunView): Set<Call> {
  const suspects = new Set<Call>();
  if (calls.length < MIN_REPEATS) return suspects;
  let state = NO_CALLS;
  for (const [position, call] of calls.entries()) {
    state = observeCall(state, { call: fingerprintOf(call, view) ?? unique(call).call, result: "", waiting: false });
    // A cycle of n calls has run three times once 2n calls in a row equal the one n before them.
    const length = state.streaks.findLastIndex((streak, index) => streak >= (MIN_REPEATS - 1) * (index + 1)) + 1;
    for (const member of calls.slice(position + 1 - MIN_REPEATS * length, position + 1)) suspects.add(member);
  }
  return suspects;
}

function observe(call: Call, view: RunView): ObservedCall {
  const { name, result = call.step.error?.message } = call.step;
  const fingerprint = fingerprintOf(call, view);
  if (fingerprint === undefined || result === undefined) return unique(call);
  const waiting =
    toolSettings(view.policy, name).polls ??
    (effectOf(call, view).waits === true || (!call.step.error && saysInProgress(result)) || followsPause(call, view));
  return { call: fingerprint, result: resultFingerprint(result), waiting };
}

/** The harness stood idle around the model step that made the call. Only timed model steps can tell that from thought. */
function followsPause({ index, step }: Call, { run }: RunView): boolean {
  const [before, model] = [run.steps[index - 2], run.steps[index - 1]];
  const gap = (from = Number.NaN, to = Number.NaN) => to - from;
  if (model?.kind !== "model" || !(gap(model.started_at, model.ended_at) > 0)) return false;
  return gap(before?.ended_at, model.started_at) >= PAUSE_MS || gap(model.ended_at, step.started_at) >= PAUSE_MS;
}

/** The repeats were a wait or a retry after all: the same call then gave something new, or it failed only a few times. */
function isRetry({ last, length, repeats }: FoundLoop, view: RunView): boolean {
  if (length > 1) return false;
  const { error } = last.step;
  const next = firstAfter(turnOf(last, view).calls, last);
  const paidOff = next && fingerprintOf(next, view) === fingerprintOf(last, view) && hasSucceeded(next, view);
  return paidOff || (error !== undefined && isRetryable(error.type) && repeats <= ORDINARY_ATTEMPTS);
}
