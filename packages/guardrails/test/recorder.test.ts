import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readRuns } from "@faultpath/formats";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";
import { createGuard } from "../src";
import { fileRecorder, fileStore } from "../src/node";
import { replayGuards } from "../src/replay";

const opening = [
  { role: "system", content: "Be brief." },
  { role: "user", content: "Find the invoice" },
];
const calling = (name) => ({
  choices: [{ message: { tool_calls: [{ id: "1", function: { name, arguments: "{}" } }] } }],
});
const read = (file) => readRuns(readFileSync(file, "utf8")).runs[0];

async function record(policy, act, folder = tempFolder()) {
  const run = await createGuard(policy, {
    recorder: fileRecorder(folder),
    store: fileStore(join(folder, "state")),
  }).resumeRun("chat");
  await act(run);
  await run.save();
  return read(join(folder, "chat.json"));
}

async function loop(run) {
  for (let turn = 0; turn < 6 && !run.preflight().shouldBreak; turn++) {
    run.prepare(opening);
    await run.safeLlm(() => calling("search"));
    await run.safeTool("search", { q: "invoice" }, () => "No hits");
  }
}

it("writes a loop that diagnosis finds, and on which replay agrees with the shadow decisions", async () => {
  const run = await record({ mode: "shadow" }, (run) => loop(run).then(() => run.finish()));
  expect(diagnoseRun(run, { source: "chat.json" })).toMatchObject({
    status: "failed",
    root_cause: { id: "agent_tool_call_loop" },
  });
  const brief = ({ guard, action, step }) => [guard, action, step];
  expect(run.decisions.map(brief)).toEqual(replayGuards({ mode: "shadow" })(run).map(brief));
  expect(run.decisions.map(({ action }) => action)).toContain("stop");
});

it("goes on across a restart, and shows the approval to diagnosis and to replay", async () => {
  const folder = tempFolder();
  const policy = { approvals: { dangerous_tools: ["delete_*"] }, recording: { prompts: true } };
  const ask = async (run) => {
    run.prepare(opening);
    await run.safeLlm(() => calling("delete_draft"));
    run.checkTools([{ id: "1", name: "delete_draft" }]);
  };
  await record(policy, ask, folder);
  const run = await record(
    policy,
    async (run) => {
      await run.approve("1");
      await run.safeTool("delete_draft", {}, () => "ok");
      run.prepare([
        ...opening,
        { role: "assistant", ...calling("delete_draft").choices[0].message },
        { role: "tool", tool_call_id: "1", content: "ok" },
      ]);
      await run.safeLlm(() => "The draft is gone.");
    },
    folder,
  );
  expect(run.steps.map(({ kind }) => kind)).toEqual(["system", "user", "model", "tool", "model"]);
  expect(run.decisions).toContainEqual(expect.objectContaining({ action: "approve", step: 4 }));
  expect(diagnoseRun(run, { source: "chat.json" }).status).toBe("healthy");
  expect(replayGuards(policy)(run)).toEqual([]);
});

it("records each request once, whether it comes through receive or through prepare", async () => {
  const run = await record({}, async (run) => {
    const messages = [opening[0]];
    for (const [content, told] of [
      ["One", true],
      ["Two", false],
      ["Two", false],
      ["Two", true],
    ]) {
      if (told) await run.receive(content);
      messages.push({ role: "user", content });
      run.prepare(messages);
      run.prepare(messages);
      await run.safeLlm(() => "Ok");
      messages.push({ role: "assistant", content: "Ok" });
    }
  });
  expect(run.steps.filter(({ kind }) => kind === "user").map(({ content }) => content)).toEqual([
    "One",
    "Two",
    "Two",
    "Two",
  ]);
});

it("masks secrets, and can leave out all content", async () => {
  const key = `sk-${"a1B2".repeat(12)}`;
  const act = (run) =>
    run.prepare(opening) &&
    run.safeTool("search", { q: "invoice" }, () => Promise.reject(new Error(`Bad key ${key} for invoice`)));
  expect(JSON.stringify(await record({}, act))).not.toContain(key);
  expect(JSON.stringify(await record({ recording: { content: false } }, act))).not.toContain("invoice");
});

it("opens version 1", () => {
  const run = read(repo("fixtures", "stored", "recording", "v1", "chat.json"));
  expect(run.steps.map(({ kind }) => kind)).toEqual(["system", "user", "model", "tool", "model"]);
  expect(run.decisions).toMatchObject([{ action: "hold" }, { action: "approve", step: 4 }]);
});
