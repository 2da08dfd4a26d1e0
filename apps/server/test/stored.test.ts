import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";
import { describeWithPostgres, usePostgres } from "#testing/postgres";
import { loopingSpans, traceId } from "#testing/server";
import { eventually, serve } from "./serve";

const sample = (name) => readFileSync(repo("fixtures", "stored", "database", "v1", name));

/** The samples hold three uploads, one of them marked, a trace that lacks a span, and a trace that is still queued. */
async function expectWhole(db) {
  const server = await serve({ db });
  await server.export(loopingSpans(1).slice(0, 1));
  await eventually(async () =>
    expect((await server.list()).runs.map(({ run }) => [run.id, run.tool_calls])).toEqual([
      [traceId(2), 6],
      [traceId(1), 6],
      ["cache", 0],
      ["hello", 0],
      ["hotel", 6],
    ]),
  );
  const { run, diagnosis, mark } = (await server.get("/api/runs/hotel")).body;
  expect(run.steps[0].content).toBe("Find me a hotel in Porto.");
  expect(diagnosis.root_cause.id).toBe("agent_tool_call_loop");
  expect(mark).toMatchObject({ verdict: "right", reason: "It searched six times." });
  expect((await server.list("?q=hello")).total).toBe(1);
  expect((await server.get("/api/groups")).body.runs).toBe(5);
}

it("opens a SQLite database of version 1", () =>
  expectWhole(join(tempFolder({ "runs.db": sample("sqlite.db") }), "runs.db")));

describeWithPostgres("on PostgreSQL", () => {
  const cluster = usePostgres();

  it("opens a database of version 1", async () => {
    const url = cluster.createDatabase();
    cluster.sql(url, sample("postgres.sql"));
    await expectWhole(url);
  });
});
