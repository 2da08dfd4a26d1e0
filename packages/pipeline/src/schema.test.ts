import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, it } from "vitest";
import { z } from "zod";
import { faultpath } from "#testing/cli";
import { describeWithShared, repo, shared } from "#testing/needs";
import { diagnosisSchema } from "./schema";

// As input, objects stay open, so that a later release's fields fit too.
const published = {
  title: "faultpath diagnosis",
  ...z.toJSONSchema(diagnosisSchema, { target: "draft-7", io: "input" }),
};
const fits = new Ajv().compile(published);

function diagnose(args, input) {
  const { stdout } = faultpath(["diagnose", "--json", ...args], { input });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function expectToFit(diagnoses) {
  for (const diagnosis of diagnoses) {
    expect(fits(diagnosis) || fits.errors, diagnosis.run.id).toBe(true);
    // Parsing drops each field that the schema does not name.
    expect(diagnosisSchema.parse(diagnosis)).toEqual(diagnosis);
  }
}

// After a change to the schema, run this file with `--update`.
it("matches the JSON Schema that is published for editors", async () => {
  await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot("../diagnosis.schema.json");
});

it("describes every field of the diagnoses of runs, of guesses and of matcher output", () => {
  const runs = repo("fixtures", "runs");
  expectToFit(diagnose([runs, "--atlas", repo("examples", "refund-pack")]));
  expectToFit(diagnose([runs, "--outcome", "failed"]));
  const findings = [{ failure_id: "premature_model_commitment", diagnosed: true, confidence: 0.7 }];
  expectToFit(diagnose(["-"], JSON.stringify(findings)));
});

it("refuses what is no diagnosis, and allows a further field", () => {
  const [diagnosis] = diagnose(["-"], readFileSync(repo("fixtures", "runs", "checkout.json"), "utf8"));
  expect(fits({ ...diagnosis, added_later: 1 })).toBe(true);
  expect(fits({ ...diagnosis, status: "fine" })).toBe(false);
  expect(fits({ ...diagnosis, root_cause: undefined })).toBe(false);
});

describeWithShared("on real runs", () => {
  it("describes every field", () => {
    const diagnoses = diagnose([shared("incidents"), shared("corpus", "tau-airline.jsonl.gz")]);
    expect(diagnoses.length).toBeGreaterThan(160);
    expectToFit(diagnoses);
  });
});
