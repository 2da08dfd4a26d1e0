// Reading spans: CPU time against parsing the same JSON, and how it grows with ten times the input.
// Usage: node bench/spans.mjs. Needs packages/formats built.
import { readRuns } from "../packages/formats/dist/index.js";

const text = (role, content) => ({ role, parts: [{ type: "text", content }] });
const call = (id) => ({ role: "assistant", parts: [{ type: "tool_call", id, name: "read", arguments: { id } }] });
const result = (id) => ({ role: "tool", parts: [{ type: "tool_call_response", id, response: `${id} `.repeat(60) }] });

function span(trace, at, attributes, parent = 0) {
  const nanoseconds = (time) => `${1_780_000_000_000 + time}000000`;
  const id = (number, length) => (number + 1).toString(16).padStart(length, "0");
  const spans = [
    {
      traceId: id(trace, 32),
      spanId: id(at, 16),
      parentSpanId: at === 0 ? undefined : id(parent, 16),
      name: attributes["gen_ai.operation.name"],
      startTimeUnixNano: nanoseconds(at),
      endTimeUnixNano: nanoseconds(at + 1),
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    },
  ];
  return JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
}

/** The lines of one trace, in which each prompt repeats the last `window` messages. */
function trace(number, turns, window) {
  const history = [text("user", "Read them all")];
  const lines = [];
  for (let turn = 1; turn <= turns; turn++) {
    const id = `call_${number}_${turn}`;
    const chat = {
      "gen_ai.operation.name": "chat",
      "gen_ai.input.messages": JSON.stringify(history.slice(-window)),
      "gen_ai.output.messages": JSON.stringify([call(id)]),
    };
    const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "read", "gen_ai.tool.call.id": id };
    lines.push(span(number, 2 * turn, chat), span(number, 2 * turn + 1, tool));
    history.push(call(id), result(id));
  }
  return [...lines, span(number, 0, { "gen_ai.operation.name": "invoke_agent" })];
}

function cpu(work) {
  const times = [1, 2, 3].map(() => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const INPUTS = {
  "spans in one trace": (scale) => trace(0, 1000 * scale, 4),
  "history repeated in every span": (scale) => trace(0, Math.round(100 * Math.sqrt(scale)), Infinity),
  "traces in a file": (scale) => Array.from({ length: 100 * scale }, (_, at) => trace(at, 5, Infinity)).flat(),
};

for (const [name, make] of Object.entries(INPUTS)) {
  const [small, large] = [make(1), make(10)];
  const [smallTime, largeTime] = [small, large].map((lines) => lines.join("\n")).map((all) => cpu(() => readRuns(all)));
  const parsing = cpu(() => large.map((line) => JSON.parse(line)));
  const ratio = (a, b) => `${(a / b).toFixed(1)}x`;
  console.log(`${name}: ${ratio(largeTime, smallTime)} for 10x the bytes, ${ratio(largeTime, parsing)} JSON.parse`);
}
