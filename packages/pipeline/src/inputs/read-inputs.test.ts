import { expect, it } from "vitest";
import { buildDiagnosis } from "#testing/build-diagnosis";
import { tempFolder } from "#testing/cli";
import { describeWithShared } from "#testing/needs";
import { referenceCases } from "#testing/reference";
import { parseInputs, readInputs } from "./read-inputs";

const FINDING = { failure_id: "agent_tool_call_loop", diagnosed: true, confidence: 0.7 };
const CHAT = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: "Hello" },
];

it("streams traces, telemetry and matcher output from a folder, and names what it skips", async () => {
  const folder = tempFolder({
    "a.json": JSON.stringify(CHAT),
    "b.jsonl": '{"cache":{"hit":true}}\n{"id":"t2","telemetry":{"cache":{"hit":false}}}\n',
    "c.json": JSON.stringify([FINDING]),
    "d.json": JSON.stringify(buildDiagnosis()),
    "e.json": '{"telemetry":{"enabled":true},"cache":{"folder":"x"}}',
  });
  const [inputs, skipped] = [[], []];
  for await (const input of readInputs([folder], { onSkipped: (file) => skipped.push(file.slice(-6)) }))
    inputs.push(input);
  expect(inputs).toMatchObject([
    { kind: "run", id: "a" },
    { kind: "document", id: "b", document: { cache: { hit: true } } },
    { kind: "document", id: "t2", document: { cache: { hit: false } } },
    { kind: "document", id: "c", document: [FINDING] },
  ]);
  expect(skipped).toEqual(["d.json", "e.json"]);
});

it.each([
  [[{ ...FINDING, confidence: 1.5 }], /^in.json: Entry 1 .* "confidence", which must be a number from 0 to 1/],
  [[FINDING, { diagnosed: true, confidence: 1 }], /Entry 2 .* has no "failure_id"/],
  [[{ confidence: 1, diagnosed: true }], /has no "failure_id"/],
  [FINDING, /must be a list/],
  [[], /in.json/],
])("refuses %j", async (content, message) => {
  await expect(parseInputs(JSON.stringify(content), { name: "in.json" })).rejects.toThrow(message);
});

it("takes an empty list as matcher output only on request", async () => {
  expect((await parseInputs("[]", { allowEmptyFindings: true })).inputs).toMatchObject([{ document: [] }]);
});

describeWithShared("the reference cases", () => {
  it("are all recognised, and left as they are", async () => {
    for (const document of referenceCases().flatMap((each) => [each.telemetry, each.matcher_output])) {
      const { inputs } = await parseInputs(JSON.stringify(document), { allowEmptyFindings: true });
      expect(inputs.map((input) => input.document)).toEqual([document]);
    }
  });
});
