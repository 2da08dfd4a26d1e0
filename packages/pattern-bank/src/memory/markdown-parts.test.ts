import fc from "fast-check";
import { expect, it } from "vitest";
import { formatRule, parseRule } from "./rule-file";
import { formatTrajectory, parseTrajectory } from "./trajectory-file";

const awkward = fc.constantFrom("## Fix", "\\## Fix", "# symptom:", "---", "**Why:** x", "<<<<<<< HEAD", "```", "a: b");
const text = fc
  .array(fc.oneof(fc.string(), awkward), { minLength: 1 })
  .map((lines) => lines.join("\n").trim())
  .filter(Boolean);

it("reads back any trajectory that it wrote", () => {
  const title = text.map((lines) => lines.replace(/\s+/g, " "));
  fc.assert(
    fc.property(fc.record({ title, symptom: text, root_cause: text, fix: text, key_insight: text }), (fields) => {
      const entry = { ...fields, domain: "404", date: "2026-01-31", pattern: "P03" };
      expect(parseTrajectory(formatTrajectory(entry))).toEqual(entry);
    }),
  );
});

it("reads back any rule that it wrote", async () => {
  const applies_to = fc.array(fc.string({ minLength: 1 }));
  await fc.assert(
    fc.asyncProperty(fc.record({ rule: text, why: text, how_to_apply: text, applies_to }), async (fields) => {
      expect(await parseRule(formatRule({ ...fields, name: "404" }))).toEqual({ ...fields, name: "404" });
    }),
  );
});
