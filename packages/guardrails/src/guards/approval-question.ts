import type { Approval } from "../state/run-state";

/** What to ask a person. It shows the arguments whole, since those are what the yes is for. */
export function approvalQuestion(asked: readonly Approval[], all: readonly Approval[]): string {
  const lines = asked.map(({ call }) => {
    const before = all.filter((other) => other.call === call).map(({ status }) => status);
    if (before.includes("started")) return `${call} (an earlier attempt may already have taken effect)`;
    return before.includes("done") ? `${call} (this has already run once)` : call;
  });
  const list = lines.length === 1 ? ` ${lines[0]}.` : `:\n${lines.map((line) => `- ${line}\n`).join("")}`;
  return `I need your approval to run${list}${lines.length === 1 ? " " : ""}Please answer yes or no.`;
}
