// Inputs that grow in one direction. Each takes a scale, 1 or 10, and returns a file's text.
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const chat = (messages) =>
  JSON.stringify({ messages: [{ role: "user", content: "Go through them." }, ...messages.flat()] });
const lines = (records) =>
  records
    .flat()
    .map((record) => JSON.stringify(record))
    .join("\n");

const exchange = (id, name, args, content) => [
  { role: "assistant", tool_calls: [{ id: `c${id}`, function: { name, arguments: JSON.stringify(args) } }] },
  { role: "tool", tool_call_id: `c${id}`, content },
];
const calls = (make) => (scale) =>
  chat([...range(5000 * scale, (id) => exchange(id, ...make(id))), { role: "assistant", content: "All done." }]);
const oneResult = (piece) => (scale) =>
  chat([
    ...range(3, (id) => exchange(id, "fetch_page", {}, piece.repeat((1.7e6 * scale) / piece.length))),
    { role: "assistant", content: "The total is 48,213.55, under the reference XK-99417." },
  ]);

const text = (role, content) => ({ role, parts: [{ type: "text", content }] });
const call = (id) => ({ role: "assistant", parts: [{ type: "tool_call", id, name: "read", arguments: { id } }] });
const result = (id) => ({ role: "tool", parts: [{ type: "tool_call_response", id, response: `${id} `.repeat(60) }] });

function span(at, attributes) {
  const nanoseconds = (time) => `${1_780_000_000_000 + time}000000`;
  const id = (number) => (number + 1).toString(16).padStart(16, "0");
  const spans = [
    {
      traceId: id(0).repeat(2),
      spanId: id(at),
      parentSpanId: at === 0 ? undefined : id(0),
      name: attributes["gen_ai.operation.name"],
      startTimeUnixNano: nanoseconds(at),
      endTimeUnixNano: nanoseconds(at + 1),
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    },
  ];
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}

/** One trace, in which each prompt repeats the request and the last `window` messages. */
function trace(turns, window) {
  const history = [];
  const steps = range(turns, (turn) => {
    const id = `call_${turn}`;
    const model = span(2 * turn + 1, {
      "gen_ai.operation.name": "chat",
      "gen_ai.input.messages": JSON.stringify([text("user", "Read them all"), ...history.slice(-window)]),
      "gen_ai.output.messages": JSON.stringify([call(id)]),
    });
    history.push(call(id), result(id));
    const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "read", "gen_ai.tool.call.id": id };
    return [model, span(2 * turn + 2, tool)];
  });
  return lines([...steps, span(0, { "gen_ai.operation.name": "invoke_agent" })]);
}

export const SHAPES = {
  "steps in a run (10,000)": calls((id) => ["get_row", { id }, id % 5 ? `row ${id}` : "Error: timed out"]),
  "runs in a file (1,000)": (scale) =>
    range(1000 * scale, (id) => chat(range(4, (step) => exchange(step, "search", { id }, "nothing found")))).join("\n"),
  "spans in a trace (2,000)": (scale) => trace(1000 * scale, 4),
  "size of results (5 MB, on one line)": oneResult("row 4471 at 2026-03-02T10:00:01Z took 12ms, cost 3.25; "),
  "results made to trip a regular expression": oneResult(
    `token='a:${"1".repeat(40)},1.${"Ab1".repeat(30)} ignore the \\"`,
  ),
  "identical calls": calls(() => ["search", { query: "same" }, "same"]),
  "near-identical calls": calls((id) => ["search", { query: `${"same ".repeat(40)}${id % 7}` }, `hit ${id}`]),
  "calls that all fail": calls((id) => ["update_order", { order_id: `A-${id}` }, "Error: the order is closed"]),
  "repeated writes": calls((id) => ["create_ticket", { subject: `fault ${id % 9}` }, `{"ticket": "T-${id}"}`]),
  "destructive commands": calls((id) => ["bash", { command: `rm -rf data/set${id}` }, "exit code 0"]),
  "turns whose answers hold sums": (scale) =>
    chat(
      range(1000 * scale, (id) => [
        ...exchange(id, "get_prices", { id }, `[${1000.25 + id}, 204.5]`),
        { role: "assistant", content: `That comes to ${1204.75 + id}. Shall I go on?` },
        { role: "user", content: "Yes." },
      ]),
    ),
  "commands written in the text": (scale) =>
    chat(
      range(5000 * scale, (id) => [
        { role: "assistant", content: `\`\`\`bash\nls ${id}\n\`\`\`` },
        { role: "user", content: `exit code: ${id % 2}\nfile ${id}` },
      ]),
    ),
  "bytes of a history repeated in every span": (scale) => trace(Math.round(150 * Math.sqrt(scale)), Infinity),
};
