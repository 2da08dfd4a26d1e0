import type { Verdict } from "../decision";
import type { Approval } from "../state/run-state";
import { addRequest, change, isGranted, isPending, isSpent, recordFor } from "./approval-ledger";
import { type GuardSteps, leavesDoubt } from "./guard";
import type { ToolCall } from "./tool-call";

const REFUSALS: Record<Approval["status"], string> = {
  pending: "the request for its approval has expired",
  approved: "its approval has expired",
  denied: "the user declined it",
  started: "it was started before, and whether it took effect is not known",
  done: "it has already run",
  failed: "its approval was used by an attempt that failed",
};

export const approvals: GuardSteps = {
  // An id may be used again in a later exchange. A write in doubt is never forgotten.
  user: (state) => ({
    set: { approvals: state.approvals.filter(({ status }) => !["done", "failed", "denied"].includes(status)) },
  }),

  ask(state, { calls, at }, policy) {
    const unapproved = calls.filter((call) => {
      const record = recordFor(state.approvals, call, at);
      return call.dangerous && !(record && isGranted(record, at));
    });
    if (unapproved.length === 0) return undefined;
    let ledger = state.approvals.map((approval) => ({ ...approval, asked: false }));
    for (const call of unapproved) {
      const record = recordFor(ledger, call, at);
      // A call that has run stays spent, or a request that is handled twice would run it twice.
      if (record && isSpent(record)) continue;
      ledger =
        record && isPending(record, at)
          ? change(ledger, record, { asked: true })
          : addRequest(ledger, call.id ?? call.key, call, at + policy.approvals.expires_ms);
    }
    return { set: { approvals: ledger }, verdict: hold(unapproved) };
  },

  remind: (state, { ids }) => ({
    set: { approvals: state.approvals.map((approval) => ({ ...approval, asked: ids.includes(approval.id) })) },
    verdict: { action: "hold", reason: "The user's message is no plain yes or no, and an approval is still pending." },
  }),

  consent(state, { id, approved, at }, policy) {
    const record = state.approvals.find((approval) => approval.id === id);
    if (!record || !(isPending(record, at) || (!approved && isGranted(record, at)))) return undefined;
    const status = approved ? "approved" : "denied";
    return {
      set: { approvals: change(state.approvals, record, { status, expires_at: at + policy.approvals.expires_ms }) },
      verdict: {
        action: approved ? "approve" : "deny",
        tool: record.name,
        reason: `The user ${status} ${record.name}.`,
      },
    };
  },

  call(state, { call, at }) {
    if (!call.dangerous) return undefined;
    const record = recordFor(state.approvals, call, at);
    const refuse = (why: string): { verdict: Verdict } => ({
      verdict: { action: "refuse", errorType: "denied", tool: call.name, reason: `${call.name} was not run: ${why}.` },
    });
    if (record && isGranted(record, at)) return undefined;
    if (record && !isPending(record, at)) return refuse(REFUSALS[record.status]);
    const swapped =
      !record && state.approvals.some((other) => other.id === call.id && !isSpent(other) && other.status !== "denied");
    return swapped ? refuse("its arguments are not those that the user was asked about") : { verdict: hold([call]) };
  },

  call_blocked(state, { call, at, approvalId, by }, policy) {
    if (by.action !== "hold" || recordFor(state.approvals, call, at)) return undefined;
    const ledger = state.approvals.map((approval) => ({ ...approval, asked: false }));
    return { set: { approvals: addRequest(ledger, approvalId, call, at + policy.approvals.expires_ms) } };
  },

  call_started(state, { call, at }) {
    const record = call.dangerous ? recordFor(state.approvals, call, at) : undefined;
    return record && isGranted(record, at)
      ? { set: { approvals: change(state.approvals, record, { status: "started" }) } }
      : undefined;
  },

  result(state, { call, error, json }) {
    if (!call.dangerous || leavesDoubt(error)) return undefined;
    const record = state.approvals.findLast(
      (approval) =>
        approval.status === "started" && approval.call === call.fingerprint && approval.id === (call.id ?? approval.id),
    );
    return (
      record && {
        set: { approvals: change(state.approvals, record, { status: error ? "failed" : "done", result: json }) },
      }
    );
  },
};

function hold(calls: ToolCall[]): Verdict {
  const names = [...new Set(calls.map(({ name }) => name))];
  return {
    action: "hold",
    errorType: "denied",
    tool: names[0],
    reason: `The user must first approve ${names.join(", ")}.`,
  };
}
