import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { loadPolicy } from "./load-policy";

const TEXT = "\uFEFFlimits:\r\n  token_budget: 500\r\n";

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-16", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(TEXT, "utf16le").swap16()],
])("reads a policy saved as %s", (_, bytes) => {
  const file = join(tempFolder(), "policy.yaml");
  writeFileSync(file, bytes);
  expect(loadPolicy(file)).toEqual({ limits: { token_budget: 500 } });
});

it("refuses a named policy that is missing", () => {
  expect(() => loadPolicy(join(tempFolder(), "policy.yaml"))).toThrow(/policy\.yaml.*cannot be read/s);
});
