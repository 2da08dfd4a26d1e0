import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { readBytes } from "@faultpath/formats";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { describe, expect, it } from "vitest";
import { describeWithShared, shared } from "#testing/needs";
import { healthyRun, loopingRun, searches } from "#testing/server";
import { eventually, serve } from "./serve";

const lines = (...runs) => runs.map((run) => JSON.stringify(run)).join("\n");

describe("POST /api/runs", () => {
  it("lists a run, with its diagnosis, as soon as it is acknowledged", async () => {
    const server = await serve();
    const { status, body } = await server.upload(loopingRun("a"), "?source=hotel.json");
    expect([status, body.total, body.created]).toEqual([200, 1, 1]);
    expect(body.runs[0]).toMatchObject({
      run: { id: "a", source: "hotel.json", tool_calls: 6 },
      root_cause: { id: "agent_tool_call_loop" },
    });
    expect(await server.list()).toEqual({ total: 1, runs: body.runs });
  });

  it("takes gzip with or without the header, and makes one run of a repeated upload", async () => {
    const server = await serve();
    const zipped = gzipSync(lines(healthyRun("a"), healthyRun("b")));
    expect((await server.upload(zipped)).body.created).toBe(2);
    const again = await server.send("POST", "/api/runs", zipped, { "content-encoding": "gzip" });
    expect(again.body).toMatchObject({ total: 2, created: 0 });
    expect((await server.list()).total).toBe(2);
  });

  it("keeps different runs that have the same id, or none", async () => {
    const server = await serve();
    for (const id of ["1", undefined]) for (const ask of ["Hi", "Ho"]) await server.upload(healthyRun(id, ask));
    expect((await server.list()).total).toBe(4);
    expect((await server.get("/api/runs/1")).status).toBe(409);
  });

  it("takes telemetry and matcher output", async () => {
    const server = await serve();
    const telemetry = { cache: { hit: true, similarity: 0.9, query_intent_similarity: 0.1 } };
    const findings = [{ failure_id: "rag_retrieval_drift", diagnosed: true, confidence: 0.7 }];
    expect((await server.upload(lines({ id: "a", telemetry }, { id: "b", telemetry }))).body.created).toBe(2);
    const [{ key, root_cause }] = (await server.upload(findings)).body.runs;
    expect(root_cause.id).toBe("rag_retrieval_drift");
    expect((await server.get(`/api/runs/${key}`)).body.run).toBeNull();
  });

  it("passes on that the run is known to have failed", async () => {
    const { body } = await (await serve()).upload(healthyRun("a"), "?outcome=failed");
    expect(body.runs[0].root_cause).toMatchObject({ basis: "guess" });
  });

  it("keeps the good lines of a file and tells of the broken one", async () => {
    const { body } = await (await serve()).upload(`${lines(healthyRun("a"))}\n{"id": oops}\n${lines(healthyRun("b"))}`);
    expect(body).toMatchObject({ created: 2, warnings: [expect.stringContaining("line 2")] });
  });

  it.each([
    ["an empty body", ""],
    ["broken JSON", '{"messages": [{'],
    ["JSON that is no trace", '{"name": "left-pad"}'],
    ["damaged gzip", gzipSync(lines(loopingRun("a"))).subarray(0, 40)],
  ])("refuses %s, and stores nothing", async (_, content) => {
    const server = await serve();
    const { status, body } = await server.upload(content);
    expect([status, body.error.code]).toEqual([400, expect.stringMatching(/^FAULTPATH_/)]);
    expect((await server.list()).total).toBe(0);
  });

  it("tells the sender of a form what to do instead", async () => {
    const { status, body } = await (await serve()).send("POST", "/api/runs", "--x", {
      "content-type": "multipart/form-data",
    });
    expect([status, body.error.message]).toEqual([415, expect.stringContaining("--data-binary")]);
  });

  it("masks secrets, and does not take different ones for the same call", async () => {
    const server = await serve();
    const keys = [..."123456"].map((digit) => `sk-proj-Zq7Lm2Xw9Rt4Vb8Nc3Kd6Hs1Jf5Gp0Ya${digit}`);
    await server.upload(lines(searches("different", keys), searches("same", Array(6).fill(keys[0]))));
    const [different, same] = await Promise.all(["different", "same"].map((id) => server.get(`/api/runs/${id}`)));
    expect(JSON.stringify([different.body, same.body])).not.toContain("Zq7Lm2Xw9Rt4");
    const loops = ({ body }) => body.diagnosis.failures.some((failure) => failure.id === "agent_tool_call_loop");
    expect([loops(different), loops(same)]).toEqual([false, true]);
  });
});

it("POST /api/diagnose stores nothing", async () => {
  const server = await serve();
  const { body } = await server.send("POST", "/api/diagnose", loopingRun("a"));
  expect(body).toMatchObject({ total: 1, runs: [{ root_cause: { id: "agent_tool_call_loop" } }] });
  expect((await server.list()).total).toBe(0);
});

it("does not forget that a run failed when its file comes again", async () => {
  const server = await serve();
  await server.send("POST", "/api/runs?outcome=failed", healthyRun("a"));
  expect((await server.upload(healthyRun("a"))).body).toMatchObject({ created: 0, runs: [{ status: "failed" }] });
  expect((await server.list("?status=failed")).total).toBe(1);
});

it("finds a run by the words of its evidence", async () => {
  const server = await serve();
  await server.upload(lines(loopingRun("a"), healthyRun("b")));
  expect((await server.list("?q=no+hotels+matched")).runs).toMatchObject([{ run: { id: "a" } }]);
});

it("deletes unmarked runs once the retention has passed", async () => {
  const first = await serve();
  await first.upload(lines(healthyRun("kept"), healthyRun("old")));
  await first.send("PUT", "/api/runs/kept/mark", { verdict: "right" });
  await first.close();
  const second = await serve({ db: first.db, retentionMs: 1 });
  await eventually(async () =>
    expect(await second.list()).toMatchObject({ total: 1, runs: [{ run: { id: "kept" } }] }),
  );
});

describeWithShared("real files", () => {
  it.each(["tau-airline", "who-when-generated", "who-when-magentic"])(
    "%s gets the library's diagnoses",
    async (set) => {
      const bytes = readFileSync(shared("corpus", `${set}.jsonl.gz`));
      const { body } = await (await serve()).upload(bytes);
      const expected = (await readBytes(bytes)).runs.map((run) => diagnoseRun(run, { source: "upload" }));
      expect(body.runs.map(({ key, received_at, mark, ...diagnosis }) => diagnosis)).toEqual(expected);
    },
  );
});
