import { once } from "node:events";
import { request } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { healthyRun } from "#testing/server";
import { startServer } from "../src";
import { eventually, serve } from "./serve";

/** A request to the test's server with full control of its headers and timing, which fetch does not give. */
function open(server, headers, method = "POST") {
  const sending = request(`${server.url}/api/runs`, { method, headers, agent: false });
  sending.on("error", () => {}).flushHeaders();
  const status = new Promise((resolve) => sending.on("response", (response) => resolve(response.resume().statusCode)));
  return { sending, status };
}

function statusWith(server, headers) {
  const { sending, status } = open(server, headers, "GET");
  sending.end();
  return status;
}

describe("access", () => {
  it("is on loopback by default", async () => {
    expect((await serve()).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  it.each(["0.0.0.0", "::", ""])("on %j needs a token before anything is opened", async (host) => {
    // Were the check missing, this database would fail first, so nothing is ever bound.
    await expect(startServer({ host, port: 0, db: "none://", token: "" })).rejects.toThrow("needs a token");
  });

  it("is for this machine's names and this server's own page", async () => {
    const server = await serve({ allowedHosts: ["traces.example"] });
    const cases = [
      [200, { host: "localhost:8080" }],
      [200, { host: "[::1]:8080" }],
      [200, { host: "Traces.Example" }],
      [200, { origin: server.url, "sec-fetch-site": "same-origin" }],
      [200, { origin: "https://traces.example" }],
      [200, { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" }],
      [403, { host: "other.example" }],
      [403, { host: "127.0.0.1.other.example" }],
      [403, { host: "other.example", origin: "http://other.example" }],
      [403, { origin: "https://other.example" }],
      [403, { origin: "http://127.0.0.1:1" }],
      [403, { origin: "null" }],
      [403, { "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" }],
    ];
    for (const [status, headers] of cases)
      expect(await statusWith(server, headers), JSON.stringify(headers)).toBe(status);
  });

  it("with a token is refused on every route but health", async () => {
    const server = await serve({ token: "open:sesame" });
    const bearer = { authorization: "Bearer open:sesame" };
    const { paths } = (await server.get("/openapi.json", bearer)).body;
    const routes = Object.entries({ ...paths, "/": { get: {} }, "/openapi.json": { get: {} } });
    expect(routes.length).toBeGreaterThan(12);
    for (const [path, methods] of routes) {
      for (const method of Object.keys(methods)) {
        const { status } = await server.send(method.toUpperCase(), path, undefined, { authorization: "Bearer open" });
        expect(status, `${method} ${path}`).toBe(path === "/healthz" ? 200 : 401);
      }
    }
    expect((await server.get("/")).headers.get("www-authenticate")).toMatch(/^Basic /);
    expect((await server.get("/api/runs", { authorization: `Basic ${btoa("me:open:sesame")}` })).status).toBe(200);
  });
});

describe("limits", () => {
  const tooMuch = Buffer.alloc(2 ** 20 + 1, " ");

  it("refuse a body that is said to be too large before it is sent", async () => {
    const { sending, status } = open(await serve({ maxBodyMb: 1 }), { "content-length": tooMuch.length });
    expect(await status).toBe(413);
    sending.destroy();
  });

  it("refuse a body of unknown length before it ends", async () => {
    const { sending, status } = open(await serve({ maxBodyMb: 1 }), {});
    sending.write(tooMuch);
    expect(await status).toBe(413);
    sending.destroy();
  });

  it("apply after gzip too, however it is declared", async () => {
    const server = await serve({ maxBodyMb: 1 });
    const zipped = gzipSync(tooMuch);
    const declared = { "content-encoding": "gzip" };
    expect((await server.send("POST", "/v1/traces", zipped, declared)).status).toBe(413);
    expect((await server.send("POST", "/api/diagnose", gzipSync(zipped), declared)).status).toBe(413);
    expect((await server.upload(zipped)).status).toBe(413);
    expect((await server.upload(gzipSync(zipped))).status).toBe(400);
    expect((await server.upload(healthyRun("a"))).status).toBe(200);
  });

  it.each([
    ["uploads", { maxConcurrent: 3 }, 1],
    ["bytes", { maxBodyMb: 1 }, 2 ** 20],
  ])("answer 429 to too many %s at once, and recover when senders go away", async (_, options, size) => {
    const server = await serve(options);
    const stalled = [1, 2, 3, 4].map(() => open(server, {}).sending);
    for (const sending of stalled) sending.write(Buffer.alloc(size, " "));
    // None of them ends, so the only answer that can come is the refusal of whichever is one too many.
    const refusal = await new Promise((resolve) => stalled.map((sending) => sending.on("response", resolve)));
    expect([refusal.statusCode, refusal.headers["retry-after"]]).toEqual([429, "1"]);
    expect((await server.get("/healthz")).status).toBe(200);
    for (const sending of stalled) sending.destroy();
    await eventually(async () => expect((await server.upload(healthyRun("a"))).status).toBe(200));
  });
});

it("finishes an upload that is under way when it is closed", async () => {
  const server = await serve();
  const { sending, status } = open(server, { expect: "100-continue" });
  await once(sending, "continue");
  const closed = server.close();
  sending.end(JSON.stringify(healthyRun("a")));
  expect(await status).toBe(200);
  await closed;
  expect((await (await serve({ db: server.db })).list()).total).toBe(1);
});
