/** A conversation in OpenAI's chat format. Each call is `[tool, arguments, result]`. */
export function chat(id, calls, reply) {
  const messages = [{ role: "user", content: "Find me a flight to Lisbon." }];
  for (const [index, [name, args, content]] of calls.entries()) {
    const call = { id: `call_${index}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
    messages.push(
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content },
    );
  }
  if (reply) messages.push({ role: "assistant", content: reply });
  return { id, messages };
}

/** The same search with the same result until the log ends. Its first call is step 3, and message 1. */
export const loopingChat = (id, { tool = "search_flights", result = "no flights match" } = {}) =>
  chat(id, Array(5).fill([tool, { to: "Lisbon" }, result]));

export const healthyChat = (id) =>
  chat(id, [["search_flights", { to: "Lisbon" }, "TP1351 at 09:40"]], "TP1351 leaves at 09:40.");

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
