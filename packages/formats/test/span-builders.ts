import { readRuns } from "../src/index";

const EPOCH = 1_780_000_000_000;

/** A span as flat lists write it. `at` is its start and end in milliseconds, and `id` may be `child<parent`. */
export function span(id, [start, end], attributes, more = {}) {
  const [span_id, parent_span_id] = id.split("<");
  const end_time = end === undefined ? undefined : EPOCH + end;
  return {
    trace_id: "t1",
    span_id,
    parent_span_id,
    name: span_id,
    start_time: EPOCH + start,
    end_time,
    attributes,
    ...more,
  };
}

export const failed = (message) => ({ status: { code: "ERROR", message } });

export const says = (role, content) => ({ role, parts: [{ type: "text", content }] });
export const calls = (id, name, args = {}) => ({
  role: "assistant",
  parts: [{ type: "tool_call", id, name, arguments: args }],
});
export const returns = (id, response) => ({ role: "tool", parts: [{ type: "tool_call_response", id, response }] });

export const agent = (name) => ({ "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name });
export const chat = (prompt, reply, more = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": prompt && JSON.stringify(prompt),
  "gen_ai.output.messages": reply && JSON.stringify([reply]),
  ...more,
});
export const tool = (name, id, args, result) => ({
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": name,
  "gen_ai.tool.call.id": id,
  "gen_ai.tool.call.arguments": args && JSON.stringify(args),
  "gen_ai.tool.call.result": result,
});

export const runOf = (records) => readRuns(JSON.stringify(records)).runs[0];

/** A run's steps, one short line each. */
export function outline({ steps }) {
  return steps.map((step) => {
    const what =
      step.kind === "tool"
        ? `${step.name}(${JSON.stringify(step.args) ?? ""}) -> ${step.result ?? "?"}`
        : step.kind === "retrieval"
          ? `retrieval: ${step.query}`
          : `${step.kind}: ${step.content ?? "?"}`;
    return `${step.thread ? "> " : ""}${what.trim()}${step.error ? ` [${step.error.type}]` : ""}`;
  });
}
