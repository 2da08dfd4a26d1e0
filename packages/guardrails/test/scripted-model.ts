import { localServer, sendJson } from "./local-server";

/**
 * A Chat Completions endpoint whose replies come from `script(request, count)`:
 * text, `{ call, args }`, `{ text, finish }`, `{ status, message }` or `{ hang: true }`.
 */
export async function scriptedModel(script) {
  const model = { requests: [], aborted: 0, baseURL: "" };
  const url = await localServer((request, response) => {
    const count = model.requests.push(request);
    const line = isPaired(request.messages)
      ? script(request, count)
      : { status: 400, message: "Unpaired tool message" };
    const {
      text = null,
      call,
      args = {},
      finish,
      status,
      message,
      hang,
    } = typeof line === "string" ? { text: line } : line;
    if (status) return sendJson(response, status, { error: { message } });

    const tool_calls = call && [
      { index: 0, id: `call_${count}`, type: "function", function: { name: call, arguments: JSON.stringify(args) } },
    ];
    const finish_reason = finish ?? (call ? "tool_calls" : "stop");
    const head = { id: `chatcmpl-${count}`, created: 1, model: "scripted" };
    const usage = { prompt_tokens: 90, completion_tokens: 10, total_tokens: 100 };
    if (hang) response.on("close", () => model.aborted++);
    if (!request.stream) {
      const choices = [{ index: 0, finish_reason, message: { role: "assistant", content: text, tool_calls } }];
      return hang || sendJson(response, 200, { ...head, object: "chat.completion", choices, usage });
    }

    const send = (data) =>
      response.write(`data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...data })}\n\n`);
    const delta = (delta, finish_reason = null) => send({ choices: [{ index: 0, delta, finish_reason }] });
    response.writeHead(200, { "content-type": "text/event-stream" });
    delta({ role: "assistant", content: "" });
    if (hang) return;
    for (const content of text?.match(/\S+\s*/g) ?? []) delta({ content });
    for (const part of tool_calls ?? []) {
      delta({ tool_calls: [{ ...part, function: { name: call, arguments: "" } }] });
      delta({ tool_calls: [{ index: 0, function: { arguments: part.function.arguments } }] });
    }
    delta({}, finish_reason);
    send({ choices: [], usage });
    response.end("data: [DONE]\n\n");
  });
  return Object.assign(model, { baseURL: `${url}/v1` });
}

/** The provider's own rule: each call is directly followed by its result. */
export function isPaired(messages) {
  let open = [];
  for (const message of messages) {
    if (message.role === "tool" ? !open.includes(message.tool_call_id) : open.length > 0) return false;
    open =
      message.role === "tool"
        ? open.filter((id) => id !== message.tool_call_id)
        : (message.tool_calls ?? []).map(({ id }) => id);
  }
  return open.length === 0;
}
