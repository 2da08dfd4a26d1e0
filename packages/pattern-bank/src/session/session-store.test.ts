import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { nextAction, openBank, readSession, startSession, updateSession } from "../node";

const FAILED = { type: "attempt", note: "no luck", progress: false };

async function begin(symptom = "The greeting plays twice on every call") {
  const location = { root: tempFolder(), userFolder: tempFolder() };
  const session = await startSession(symptom, location);
  const send = async (...events) => {
    for (const event of events) await updateSession(event, location);
    return readSession(location);
  };
  return { location, session, send };
}

it("goes through the seven steps and records the trajectory", async () => {
  const { location, session, send } = await begin();
  const steps = [session.step];
  for (const event of [
    { type: "check", pattern: "P03", applies: false },
    { type: "reproduce", note: "call in" },
    { type: "hypothesize", causes: ["base class", "two servers"] },
    { ...FAILED, hypothesis: 1, verdict: "confirmed" },
    { type: "diagnose", root_cause: "the base class greets too", pattern: "P01" },
    { type: "fix", note: "turn that off" },
    { type: "finish", domain: "voice" },
  ]) {
    steps.push((await send(event)).step);
  }
  expect(steps).toEqual(["pattern_check", "reproduce", "hypothesize", "isolate", "diagnose", "fix", "record", "done"]);
  const [recorded] = (await openBank(location)).trajectories;
  expect(recorded).toMatchObject({ id: (await send()).trajectory, pattern: "P01", fix: "turn that off" });
  await expect(send(FAILED)).rejects.toThrow("has ended");
});

it("goes straight to the fix when a pattern is confirmed, and to reproducing when none matches", async () => {
  expect(await (await begin()).send({ type: "check", pattern: "P03", applies: true })).toMatchObject({ step: "fix" });
  expect((await begin("The sidebar is the wrong shade of blue")).session.step).toBe("reproduce");
});

it("stops after three attempts with no progress, until the strategy really changes", async () => {
  const { send } = await begin();
  expect((await send(FAILED, FAILED, { ...FAILED, progress: true }, FAILED, FAILED)).stopped).toBe(false);
  expect(nextAction(await send(FAILED))).toMatch(/^STOP/);
  await expect(send({ ...FAILED, progress: true })).rejects.toThrow("stopped");
  await expect(send({ type: "hypothesize", causes: ["x"] })).rejects.toThrow("stopped");

  const replanned = await send({ type: "replan", strategy: "Add logging" });
  expect(replanned).toMatchObject({ stopped: false, attempts_without_progress: 0, step: "hypothesize" });
  await expect(send(FAILED, FAILED, FAILED, { type: "replan", strategy: "add  logging!" })).rejects.toThrow("already");
});

it("keeps refuted hypotheses below the new ones", async () => {
  const { send } = await begin();
  const refuted = await send({ type: "hypothesize", causes: ["a"] }, { ...FAILED, hypothesis: 1, verdict: "refuted" });
  expect(refuted.step).toBe("hypothesize");
  expect((await send({ type: "hypothesize", causes: ["b"] })).hypotheses).toEqual([
    { cause: "b", status: "open" },
    { cause: "a", status: "refuted" },
  ]);
});

it.each([
  [{ type: "fix", note: "guess" }, "needs a root cause"],
  [{ type: "finish", domain: "x" }, "no fix to record"],
  [{ ...FAILED, hypothesis: 2 }, "no hypothesis 2"],
  [{ type: "check", pattern: "P99", applies: true }, "no pattern P99"],
  [{ type: "reproduce" }, "note: is missing"],
])("refuses %j and changes nothing", async (event, message) => {
  const { session, send } = await begin();
  await expect(send(event)).rejects.toThrow(message);
  expect(await send()).toEqual(session);
});

it("does not send events to an older session when a file is unreadable", async () => {
  const { location, session, send } = await begin();
  writeFileSync(join(location.root, ".faultpath", "bank", "sessions", "later.json"), '{ "version": 2 }');
  await expect(send(FAILED)).rejects.toThrow(/later\.json.*Upgrade/);
  expect((await updateSession(FAILED, { ...location, id: session.id })).events).toHaveLength(1);
});

it("creates nothing when there is no session", async () => {
  const root = tempFolder();
  await expect(updateSession(FAILED, { root })).rejects.toThrow("no session");
  expect(readdirSync(root)).toEqual([]);
});
