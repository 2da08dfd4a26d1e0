import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsup";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

it("never makes an approved payment twice, wherever the process is killed", { timeout: 240_000 }, async () => {
  const outDir = tempFolder();
  await build({
    entry: { agent: repo("packages", "guardrails", "test", "payment-process.ts") },
    outDir,
    format: "esm",
    outExtension: () => ({ js: ".mjs" }),
    noExternal: [/./],
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
    tsconfig: repo("tsconfig.json"),
    config: false,
    silent: true,
  });
  const start = (folder, killAt) =>
    spawnSync(process.execPath, [join(outDir, "agent.mjs"), folder, killAt], { encoding: "utf8" });

  const outcomes = new Set();
  const { points } = JSON.parse(start(tempFolder(), 0).stdout);
  for (let killAt = 1; killAt <= points; killAt++) {
    const folder = tempFolder({ payments: "" });
    expect(start(folder, killAt).stdout).toBe("");
    // Stands in for the seconds after which a dead process's lock goes stale.
    if (existsSync(join(folder, "chat.json.lock"))) utimesSync(join(folder, "chat.json.lock"), 0, 0);
    const { result } = JSON.parse(start(folder, 0).stdout);
    const said = result.replayed
      ? "replayed"
      : result.success
        ? "ran"
        : result.outcomeUnknown
          ? "unknown"
          : result.message;
    outcomes.add(`${said}, paid ${readFileSync(join(folder, "payments"), "utf8").length}`);
  }
  expect([...outcomes]).toEqual(["ran, paid 1", "unknown, paid 0", "unknown, paid 1", "replayed, paid 1"]);
});
