import { ToolCall } from "../guards/tool-call";
import { checkTools, type ProposedCall } from "../live/ask-approval";
import type { Session } from "../live/session";

/** Whether a framework should pause for a call. The request is stored before anyone can answer it. */
export async function shouldPause(session: Session, call: ProposedCall, answered: boolean): Promise<boolean> {
  const { policy } = session.setup;
  // Frameworks ask again when they resume. Opening a request then would renew one that has expired.
  if (answered) return policy.guards.approvals === "enforced" && new ToolCall(policy, call.name, call.args).dangerous;
  if (policy.guards.approvals !== "enforced" || !checkTools(session, [call]).requiresApproval) return false;
  await session.shared.keeper.save();
  return true;
}
