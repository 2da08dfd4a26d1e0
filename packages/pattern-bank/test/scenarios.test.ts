import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { scenarios } from "../src/library";
import { copyScenario } from "../src/node";

const SYMPTOMS = { S01: "got $49.00", S02: "expected 3, got 27", S03: "got 1054" };

async function check(id, edits) {
  const folder = tempFolder();
  await copyScenario(id, folder);
  for (const { file, find, replace } of edits) {
    const parts = readFileSync(join(folder, file), "utf8").split(find);
    expect(parts).toHaveLength(2);
    writeFileSync(join(folder, file), parts.join(replace));
  }
  return spawnSync(process.execPath, ["check.mjs"], { cwd: folder, encoding: "utf8" });
}

describe.each(scenarios)("$id $name", ({ id, solution }) => {
  it("shows its bug", async () => {
    expect(await check(id, [])).toMatchObject({ status: 1, stdout: expect.stringContaining(SYMPTOMS[id]) });
  });

  it("passes with its solution", async () => {
    expect(await check(id, solution)).toMatchObject({ status: 0, stdout: expect.stringContaining("ok  ") });
  });

  it.each(solution)("still fails without: $why", async (left) => {
    const others = solution.filter((edit) => edit !== left);
    expect(await check(id, others)).toMatchObject({ status: 1, stdout: expect.stringContaining("FAIL") });
  });
});

it("does not copy a scenario over someone's work", async () => {
  await expect(copyScenario("S01", tempFolder({ "check.mjs": "mine" }))).rejects.toThrow("not empty");
});
