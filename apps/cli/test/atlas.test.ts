import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInAtlas } from "@faultpath/atlas";
import { expect, it } from "vitest";
import { chat, healthyChat, jsonLines } from "#testing/chat";
import { faultpath, tempFolder } from "#testing/cli";

const ID = "ops_untested_deploy";

function withPack(folder = "ops", files = {}) {
  const deploy = chat("rash", [["deploy", { service: "billing" }, "live"]], "Done.");
  const cwd = tempFolder({ "runs.jsonl": jsonLines([deploy, healthyChat("fine")]), ...files });
  const run = (command) => faultpath(command.split(" "), { cwd, env: { NO_COLOR: "1" } });
  expect(run(`atlas new ${folder}`).status).toBe(0);
  const file = join(cwd, folder, "failures", `${ID}.yaml`);
  return { run, edit: (from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to)) };
}

it("lists, shows and draws every failure", () => {
  const { failures, edges } = builtInAtlas;
  const listed = faultpath(["atlas"]).stdout;
  expect(failures.filter(({ id }) => !listed.includes(`  ${id} `))).toEqual([]);
  expect(faultpath(["atlas", "show", "agent_tool_call_loop"]).stdout).toMatch(
    /state.any_tool_looping == true.*Leads to.*failed_termination/s,
  );
  const mermaid = faultpath(["atlas", "graph"]).stdout;
  const ids = Object.fromEntries([...mermaid.matchAll(/(f\d+)\["(\w+)"\]/g)].map((match) => match.slice(1)));
  const drawn = [...mermaid.matchAll(/(f\d+) -->\|(\w+)\| (f\d+)/g)];
  expect(drawn.map(([, from, relation, to]) => ({ from: ids[from], relation, to: ids[to] }))).toEqual(edges);
});

it("scaffolds a pack that passes its check and fires on runs", () => {
  const { run } = withPack();
  expect(run("atlas check ops --runs runs.jsonl")).toMatchSnapshot();
  expect(run("diagnose runs.jsonl --atlas ops").stdout).toMatch(/ops_untested_deploy.*--run=rash --atlas=ops/s);
  expect(run("atlas new ops")).toMatchObject({ status: 2, stderr: expect.stringContaining("is not empty") });
});

it("takes a pack that is installed as a package and named in the policy", () => {
  const { run } = withPack("node_modules/ops", { "faultpath.policy.yaml": "diagnosis:\n  packs: [ops]\n" });
  expect(run("diagnose runs.jsonl").stdout).toContain(ID);
  expect(JSON.parse(run(`atlas show ${ID} --json`).stdout).id).toBe(ID);
  expect(run("atlas check ops --runs runs.jsonl").stdout).toContain("fires on 1 of 2 runs");
});

it("points at the line and column of a mistake", () => {
  const { run, edit } = withPack();
  edit("deploy.failed", "deploy.faild");
  expect(run("atlas check ops")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/deploy.yaml:\d+:\d+: .*faild/),
  });
  expect(JSON.parse(run("atlas check ops --json").stdout)).toMatchObject({
    ok: false,
    problems: [{ line: expect.any(Number) }],
  });
});

it("fails the check when an example does not behave", () => {
  const { run, edit } = withPack();
  edit('== "deploy"', '== "ship"');
  expect(run("atlas check ops")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("FAILED  deploys straight away"),
  });
});

it("loads ATLAS_ROOT", () => {
  const cwd = tempFolder({
    "atlas/failure_graph.yaml": "nodes:\n  - { id: slow_queue, layer: tool, status: defined }\nedges: []\n",
    "atlas/failures/slow_queue.yaml": `failure_id: slow_queue
signal_extraction:
  rules:
    - { signal: long_wait, from: queue.wait_s, rule: value > 30 }
diagnosis:
  threshold: 0.6
  evidence_modifiers:
    - { signal: long_wait, add: 0.7 }
`,
  });
  const { stdout } = faultpath(["diagnose", "-"], {
    cwd,
    input: '{"queue":{"wait_s":45}}',
    env: { ATLAS_ROOT: "atlas" },
  });
  expect(stdout).toContain("slow_queue");
});
