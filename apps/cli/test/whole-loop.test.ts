// Runs docs/whole-loop.md: its files are written as they stand, and each command must print what the page shows.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cliPath, tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

const page = readFileSync(repo("docs", "whole-loop.md"), "utf8");
const blocks = (languages) =>
  [...page.matchAll(new RegExp(`^\`\`\`(?:${languages})\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);

it("walks the whole loop on the Vercel AI SDK", { timeout: 180_000 }, () => {
  const files = Object.fromEntries(blocks("ts|yaml").map((text) => [/^\S+ (\S+)/.exec(text)[1], text]));
  const cwd = tempFolder(files);
  const guardrails = repo("packages", "guardrails");
  mkdirSync(join(cwd, "node_modules", "@faultpath"), { recursive: true });
  const install = (name, from) => symlinkSync(realpathSync(from), join(cwd, "node_modules", name), "junction");
  install("@faultpath/guardrails", guardrails);
  for (const name of ["ai", "zod"]) install(name, join(guardrails, "node_modules", name));

  const agentSaid = [];
  for (const entry of blocks("sh").flatMap((block) => block.split(/^\$ /m).slice(1))) {
    const [command, ...shown] = entry.split("\n");
    const [program, ...args] = command.split(" ");
    const options = { cwd, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      program === "node" ? args : [cliPath, ...args],
      options,
    );
    const [expected, cut] = shown.join("\n").split(/^\.\.\.$/m);
    const printed = cut === undefined ? stdout : stdout.slice(0, expected.length);
    expect({ status, printed, stderr }, command).toEqual({ status: 0, printed: expected, stderr: "" });
    if (program === "node") agentSaid.push(stdout.includes("(no answer)") ? "loops" : "answers");
  }
  expect(agentSaid).toEqual(["answers", "loops", "answers", "loops"]);
  expect(readFileSync(join(cwd, "faultpath.policy.yaml"), "utf8")).toBe(files["faultpath.policy.yaml"]);
});
