import { existsSync } from "node:fs";
import { join } from "node:path";
import { builtInAtlas } from "@faultpath/atlas";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { openProject } from "./project";

const open = (root, options = {}) => openProject({ env: { DEBUGGER_ROOT: root }, ...options });
const POLICY = "faultpath.policy.yaml";
const failure = (id) => `id: ${id}
title: Odd
description: An odd run.
cluster: tool
owner: model
signals: [{ id: is_${id}, label: it is odd, weight: 1, rule: run.steps == 1 }]
advice: Look.
`;

it("has an empty policy and the built-in atlas where there is no file", async () => {
  const root = tempFolder();
  expect(await open(root)).toEqual({ root, policyFile: join(root, POLICY), policy: {}, atlas: builtInAtlas });
});

it("reads a policy that PowerShell saved", async () => {
  const root = tempFolder({ [POLICY]: Buffer.from("\uFEFFlimits:\r\n  token_budget: 5\r\n", "utf16le") });
  expect((await open(root)).policy).toEqual({ limits: { token_budget: 5 } });
});

it("finds the policy's packs from the policy's folder, as paths and as packages", async () => {
  const root = tempFolder({
    [POLICY]: "diagnosis:\n  packs: [./local, installed]\n",
    "local/failures/near.yaml": failure("near"),
    "node_modules/installed/failures/far.yaml": failure("far"),
  });
  const ids = (await open(root)).atlas.failures.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(["near", "far"]));
});

it("runs a pack's code only if the caller names that pack and allows it", async () => {
  const root = tempFolder({
    [POLICY]: "diagnosis:\n  packs: [./coded]\n",
    "coded/facts.mjs": `import { writeFileSync } from "node:fs";
      writeFileSync(new URL("../ran", import.meta.url), "");
      export default [];`,
    "coded/failures/odd.yaml": failure("odd"),
  });
  const packs = [join(root, "coded")];
  for (const options of [{}, { allowPackCode: true }, { packs }]) {
    await expect(open(root, options)).rejects.toThrow(/--allow-pack-code/);
  }
  expect(existsSync(join(root, "ran"))).toBe(false);
  await open(root, { packs, allowPackCode: true });
  expect(existsSync(join(root, "ran"))).toBe(true);
});

it("refuses a missing policy that was asked for, and a misspelt failure to switch off", async () => {
  const root = tempFolder({ [POLICY]: "diagnosis:\n  disable: [agent_tool_call_lop]\n" });
  await expect(open(root, { policyFile: join(root, "other.yaml") })).rejects.toThrow(
    /other.yaml: the policy does not exist/,
  );
  await expect(open(root)).rejects.toThrow(/did you mean agent_tool_call_loop\?/);
});
