import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import { createGuard } from "../src";
import { localServer, sendJson } from "./local-server";

const messages = [{ role: "user", content: "Hi" }];
const SDKS = {
  OpenAI: (baseURL, options, stream) =>
    new OpenAI({ baseURL, apiKey: "test", maxRetries: 0 }).chat.completions.create(
      { model: "m", messages, stream },
      options,
    ),
  Anthropic: (baseURL, options, stream) =>
    new Anthropic({ baseURL, apiKey: "test", maxRetries: 0 }).messages.create(
      { model: "m", max_tokens: 5, messages, stream },
      options,
    ),
};
const refuse = (status, type, message, headers) => (_, response) =>
  sendJson(response, status, { type: "error", error: { type, code: type, message } }, headers);
const raw = (status, type, body) => (_, response) => response.writeHead(status, { "content-type": type }).end(body);

describe.each(Object.entries(SDKS))("the %s SDK", (_, send) => {
  const call = async (respond, options = {}) => {
    const url = await localServer(respond);
    return createGuard()
      .startRun()
      .safeLlm((signal) => send(url, { signal, ...options }));
  };

  it.each([
    ["auth", false, refuse(401, "authentication_error", "invalid x-api-key sk-secret")],
    ["permission", false, refuse(403, "permission_error", "Not for this key")],
    ["not_found", false, refuse(404, "not_found_error", "model: m")],
    ["rate_limit", true, refuse(429, "rate_limit_error", "Slow down")],
    [
      "quota",
      false,
      refuse(429, "insufficient_quota", "You exceeded your current quota, please check your plan and billing details."),
    ],
    ["quota", false, refuse(400, "invalid_request_error", "Your credit balance is too low to access the API.")],
    ["context_overflow", false, refuse(400, "context_length_exceeded", "Your input is too large.")],
    [
      "context_overflow",
      false,
      refuse(400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"),
    ],
    ["response", false, refuse(400, "invalid_request_error", "messages: roles must alternate")],
    ["server", true, refuse(500, "api_error", "Oops")],
    ["server", true, refuse(529, "overloaded_error", "Overloaded")],
    ["server", true, raw(502, "text/html", "<h1>Bad Gateway</h1>")],
    ["response", false, raw(200, "application/json", '{"id": ')],
    ["connection", true, (_, response) => response.destroy()],
    [
      "connection",
      true,
      (_, response) =>
        response.writeHead(200, { "content-type": "application/json" }).write("{", () => response.destroy()),
    ],
  ])("gives %s in case %#", async (errorType, retryable, respond) => {
    const result = await call(respond);
    expect(result).toMatchObject({ success: false, errorType, retryable, cause: expect.any(Error) });
    expect(result.userMessage).not.toMatch(/sk-|\d{3}/);
  });

  it("gives timeout for the SDK's own limit, and cancelled for its own signal", async () => {
    expect((await call(() => {}, { timeout: 20 })).errorType).toBe("timeout");
    expect((await call(() => {}, { signal: AbortSignal.abort() })).errorType).toBe("cancelled");
  });

  it("reads Retry-After", async () => {
    expect(await call(refuse(429, "rate_limit_error", "Wait", { "retry-after": "12" }))).toMatchObject({
      status: 429,
      retryAfterMs: 12_000,
    });
  });

  it("types an error in mid-stream", async () => {
    const url = await localServer(
      raw(
        200,
        "text/event-stream",
        'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n',
      ),
    );
    const { data } = await createGuard()
      .startRun()
      .safeStream((signal) => send(url, { signal }, true));
    await expect(data.next()).rejects.toMatchObject({ failure: { errorType: "server", retryable: true } });
  });
});
