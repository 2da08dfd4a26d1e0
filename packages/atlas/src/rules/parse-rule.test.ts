import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRule, RuleError } from "./parse-rule";

it("binds not before and, and and before or", () => {
  expect(parseRule("not a and b or c")).toMatchObject({
    kind: "or",
    operands: [{ kind: "and", operands: [{ kind: "not" }, { names: ["b"] }] }, { names: ["c"] }],
  });
});

it("lets a where run to the end of its brackets", () => {
  expect(parseRule("(any tool a where a.x and no user b before a) and c")).toMatchObject({
    kind: "and",
    operands: [
      { quantifier: "any", of: "tool", where: { operands: [{}, { quantifier: "no", before: { names: ["a"] } }] } },
      { names: ["c"] },
    ],
  });
});

it.each([
  ["a = 1", 'column 3: unexpected =; write "==" to compare'],
  ["a && b", 'column 3: unexpected &; write "and"'],
  ['a == "x', 'column 6: unexpected "; this text has no closing quote'],
  ["a >=", "column 5: expected a fact or a value, but found the end of the rule"],
  ["(a == 1", 'column 8: expected ")", but found the end of the rule'],
  ["any call where a", "column 5: expected a kind of step"],
  ["a b", 'column 3: expected "and", "or" or the end of the rule, but found b'],
  [`${"(".repeat(500)}a`, "nests too deeply"],
])("points at the fault in %s", (rule, message) => {
  expect(() => parseRule(rule)).toThrow(message);
});

it("throws nothing but a RuleError, whatever the text", () => {
  const word = fc.constantFrom(
    ..."any no count ( ) [ ] , tool a a.b where and not has == in 1 'x' before \" @".split(" "),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      try {
        parseRule(words.join(" "));
      } catch (error) {
        expect(error).toBeInstanceOf(RuleError);
      }
    }),
    { numRuns: 2000 },
  );
});
