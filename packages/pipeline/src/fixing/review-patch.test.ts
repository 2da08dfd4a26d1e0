import { chmodSync, cpSync, lstatSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { DRIFT, fixProject, HASTY, OPEN_GATE } from "#testing/fix-project";
import { repo } from "#testing/needs";
import { listPatches, showPatch } from "./patches";
import { readKpis } from "./read-kpis";
import { approvePatch, rejectPatch } from "./review-patch";
import { rollback } from "./rollback";
import { runPipeline } from "./run-pipeline";

const POLICY = "faultpath.policy.yaml";
const STAGING = "gate:\n  thresholds: { staged_review: 0.1 }\n";

async function proposed(files = {}, inputs = [HASTY]) {
  const project = fixProject(files);
  const ids = [];
  for (const input of inputs) ids.push((await runPipeline(input, { root: project.root, record: true })).fixes[0].id);
  return { ...project, ids, id: ids[0] };
}

describe("review", () => {
  it("shows the diff that approving then makes, and approves only once", async () => {
    const { root, id, read, path } = await proposed({ [POLICY]: STAGING, "patches/left-pad.patch": "theirs" });
    const shown = await showPatch(id.slice(0, 9), { root });
    expect(shown).toMatchObject({ status: "staged", diff: expect.stringContaining("+  prompt_rules: enforced") });
    expect(await approvePatch(id, { root })).toMatchObject({ applied: true, diff: shown.diff });
    const fixed = read();
    expect(await approvePatch(id, { root })).toMatchObject({ applied: false, status: "applied" });
    expect(read()).toBe(fixed);
    expect(readdirSync(path("patches"))).toEqual(["left-pad.patch"]);
  });

  it("applies a staged patch as the reviewer amended it, if it is valid", async () => {
    const { root, id, read, path } = await proposed({ [POLICY]: STAGING }, [DRIFT]);
    const file = `patches/${id}.fix.json`;
    const amend = (value) =>
      writeFileSync(path(file), read(file).replace(/"min_relevance": .*/, `"min_relevance": ${value}`));
    amend(80);
    await expect(approvePatch(id, { root })).rejects.toThrow(/min_relevance must be at most 1/);
    amend(0.8);
    await runPipeline(DRIFT, { root, record: true });
    await approvePatch(id, { root });
    expect(read()).toContain("min_relevance: 0.8");
  });

  it("never applies a rejected fix by itself, but lets a person do so", async () => {
    const { root, id, read } = await proposed({ [POLICY]: OPEN_GATE });
    await rejectPatch(id, { root });
    expect((await runPipeline(HASTY, { root, autoApply: true })).fixes[0].status).toBe("rejected");
    expect(read()).toBe(OPEN_GATE);
    expect((await approvePatch(id, { root })).applied).toBe(true);
  });

  it("rolls an approval back if its runner finds a hard regression", async () => {
    const { root, id, read } = await proposed();
    const evaluationRunner = () => ({ success: false, has_hard_regression: true });
    expect(await approvePatch(id, { root, evaluationRunner })).toMatchObject({ applied: false, status: "rolled_back" });
    expect(read()).toBeNull();
  });

  it.each(["", "nothing", "../../history"])("knows no fix %j", async (id) => {
    await expect(approvePatch(id, await proposed())).rejects.toThrow(/There is no fix/);
  });
});

describe("rollback", () => {
  it.each([null, "", "\uFEFF# Ours  \r\nmode:    shadow"])("restores %j exactly", async (text) => {
    const { root, id, read } = await proposed(text === null ? {} : { [POLICY]: text });
    await approvePatch(id, { root });
    expect(read()).not.toBe(text);
    expect(await rollback({ root })).toMatchObject({ rolled_back: [id], removed: text === null });
    expect(read()).toBe(text);
    await expect(rollback({ root })).rejects.toThrow(/nothing to roll back/);
  });

  it("keeps a linked policy a link, and its permissions", async () => {
    const { root, id, read, path } = await proposed({ "config/agent.yaml": "mode: shadow\n" });
    chmodSync(path("config/agent.yaml"), 0o640);
    symlinkSync("config/agent.yaml", path());
    await approvePatch(id, { root });
    expect(read("config/agent.yaml")).toContain("prompt_rules");
    expect([lstatSync(path()).isSymbolicLink(), statSync(path()).mode & 0o777]).toEqual([true, 0o640]);
  });

  it("refuses to destroy an edit by hand, and under force keeps a copy", async () => {
    const { root, id, read, path } = await proposed({ [POLICY]: "mode: shadow\n" });
    await approvePatch(id, { root });
    const edited = `${read()}# Mine\n`;
    writeFileSync(path(), edited);
    await expect(rollback({ root })).rejects.toThrow(/has been edited since/);
    expect(read()).toBe(edited);
    const { saved_copy } = await rollback({ root, force: true });
    expect([read(), read(saved_copy.slice(root.length))]).toEqual(["mode: shadow\n", edited]);
  });

  it("undoes fixes in the reverse order only, and counts that against them", async () => {
    const { root, ids, read } = await proposed({}, [HASTY, DRIFT]);
    for (const id of ids) await approvePatch(id, { root });
    await expect(rollback({ root, id: ids[0] })).rejects.toThrow(`First roll back ${ids[1]}`);
    for (const id of ids.toReversed()) await rollback({ root, id });
    expect(read()).toBeNull();
    expect((await readKpis({ root })).track_records.rag_retrieval_drift.guard_patch).toMatchObject({
      attempts: 2,
      rollbacks: 1,
    });
  });
});

it("opens the history and the patches of version 1, whole", async () => {
  const { root, path, read } = fixProject();
  const stored = (format, ...parts) => repo("fixtures", "stored", format, "v1", ...parts);
  cpSync(stored("history", "history.json"), path(".faultpath/history.json"));
  cpSync(stored("history", POLICY), path());
  cpSync(stored("patch"), path("patches"), { recursive: true });

  expect(await listPatches({ root })).toMatchObject([
    { target_failure: "premature_model_commitment", status: "staged" },
  ]);
  expect((await readKpis({ root })).track_records.rag_retrieval_drift.guard_patch.attempts).toBe(2);
  await rollback({ root });
  expect(read()).toBe("# Watch first.\nmode: shadow\n");
  expect((await approvePatch("premature", { root })).applied).toBe(true);
});
