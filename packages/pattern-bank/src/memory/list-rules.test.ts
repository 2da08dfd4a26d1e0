import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { addRule } from "./add-rule";
import { listRules } from "./list-rules";

const RULE = { name: "Real DB", rule: "Use a real database.", why: "Mocks drift.", how_to_apply: "In tests." };
const place = (files = {}) => ({ root: tempFolder(files), userFolder: tempFolder() });
const byHand = (fields = "") =>
  `---\nname: mine\ntype: feedback\n${fields}---\nUse a real database.\n**Why:** Mocks drift.\n**How to apply:** In tests.\n`;
const withRule = (content) => listRules(place({ ".faultpath/bank/rules/a.md": content }));

it.each([
  [[], "src/a.ts", true],
  [["*.test.ts"], "src/deep/a.test.ts", true],
  [["*.test.ts"], "src/a.ts", false],
  [["src/db/"], "src/db/pool/a.ts", true],
  [["./src/*.ts"], "lib/src/a.ts", false],
  [["**/*.{yml,yaml}"], ".github/ci.yml", true],
  [["app/[id]/page.tsx"], "app/[id]/page.tsx", true],
  [["src", "!*.test.ts"], "src/a.test.ts", false],
  [["!*.md"], "src/a.ts", true],
])("with globs %j, a rule applies to %s: %s", async (applies_to, file, applies) => {
  const location = place();
  await addRule({ ...RULE, applies_to }, location);
  for (const path of [file, join(location.root, file)]) {
    expect((await listRules({ ...location, file: path })).rules).toHaveLength(applies ? 1 : 0);
  }
});

it("prefers the project's rule to the user's, and overwrites neither", async () => {
  const location = place();
  await addRule(RULE, { ...location, scope: "user" });
  await addRule({ ...RULE, why: "Ours." }, location);
  await expect(addRule(RULE, location)).rejects.toThrow("already holds");
  expect((await listRules(location)).rules).toMatchObject([{ name: "real-db", why: "Ours.", scope: "project" }]);
});

it.each([
  ["no version", byHand()],
  ["a YAML list", byHand("applies_to:\n  - '*.ts' # all of it\n")],
  ["a byte order mark and CRLF", `\ufeff${byHand().replaceAll("\n", "\r\n")}`],
  ["no-break spaces", byHand().replace("How to apply", "How\u00a0to\u00a0apply")],
  ["UTF-16", Buffer.from(`\ufeff${byHand()}`, "utf16le")],
])("reads a rule written by hand, with %s", async (_, content) => {
  const { rule, why, how_to_apply } = RULE;
  expect(await withRule(content)).toMatchObject({ rules: [{ name: "mine", rule, why, how_to_apply }], problems: [] });
});

it.each([
  [byHand("applies_to: *.ts\n"), "quotes"],
  [byHand("applies-to: src\n"), '"applies-to" is no field'],
  [byHand("version: 2\n"), "Upgrade faultpath"],
  [byHand().replace("**Why:**", "Why"), "**Why:**"],
  [`${byHand()}<<<<<<< HEAD\n`, "line 8: it holds a merge conflict"],
  ["Just text", "no front matter"],
])("names a rule that it cannot read: %#", async (content, message) => {
  const problem = { file: expect.stringContaining("a.md"), message: expect.stringContaining(message) };
  expect(await withRule(content)).toEqual({ rules: [], problems: [problem] });
});
