import { readFileSync } from "node:fs";
import { unpack } from "@publint/pack";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, it } from "vitest";
import { repo } from "../needs";
import { workspaces } from "../workspaces";
import { bin, tarballs } from "./install";
import { run } from "./programs";

const bytesOf = (name) => new Uint8Array(readFileSync(tarballs[name])).buffer;

async function filesOf(name) {
  const { files, rootDir } = await unpack(bytesOf(name));
  return new Map(files.map((file) => [file.name.slice(rootDir.length + 1), Buffer.from(file.data).toString()]));
}

describe.each(workspaces.map(({ manifest }) => [manifest.name, manifest]))("%s", (name, manifest) => {
  it("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: bytesOf(name) }, level: "warning", strict: true });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  if (manifest.exports) {
    it("has types that resolve, as ESM", () => {
      const args = [tarballs[name], "--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
      expect(run(bin(repo(), "attw"), args, repo())).not.toContain("does not contain types");
    });
  }

  it("holds its licence and README, and no tests or workspace ranges", async () => {
    const files = await filesOf(name);
    expect(files.get("LICENSE")).toBe(readFileSync(repo("LICENSE"), "utf8"));
    expect([...files.keys()]).toContain("README.md");
    expect([...files.keys()].filter((file) => /^src\/|\.test\./.test(file))).toEqual([]);
    expect(files.get("package.json")).not.toMatch(/"(workspace|catalog):/);
  });
});

it.each([
  ["faultpath", ["commander", "zod", "yaml", "hono", "protobufjs", "preact", "@dagrejs/dagre"]],
  ["@faultpath/report", ["preact", "@dagrejs/dagre"]],
])("%s carries the licences of what it bundles", async (name, bundled) => {
  const licences = (await filesOf(name)).get("THIRD-PARTY-NOTICES.txt");
  for (const library of bundled) expect(licences).toMatch(new RegExp(`^${library} \\d.*\\n\\n.`, "m"));
});
