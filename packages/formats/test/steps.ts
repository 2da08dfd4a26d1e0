import { readRuns } from "../src/index";

/** A run's steps in a form that a test can spell out. */
export function told({ steps }) {
  return steps.map((step) => {
    if (step.kind !== "tool") return `${step.kind}: ${step.content ?? `[${step.error?.type}]`}`.trim();
    const result = step.result_source ? ` -> ${step.result ?? "?"}` : "";
    return `${step.name}(${step.raw_args ?? JSON.stringify(step.args) ?? ""})${result}${step.error ? ` [${step.error.type}]` : ""}`;
  });
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** The one run that the input holds. */
export function onlyRun(input, options = {}) {
  const { runs } = readRuns(input, { strict: true, ...options });
  if (runs.length !== 1) throw new Error(`Expected one run, and found ${runs.length}.`);
  return runs[0];
}

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const calls = (id, name, args = {}) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
});
export const returns = (tool_call_id, content) => ({ role: "tool", tool_call_id, content });
