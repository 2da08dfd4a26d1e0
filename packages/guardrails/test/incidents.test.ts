import { readFileSync } from "node:fs";
import { readRuns } from "@faultpath/formats";
import { expect, it } from "vitest";
import { describeWithShared, shared } from "#testing/needs";
import { replayGuards } from "../src/replay";

const runsOf = (file) => readRuns(readFileSync(shared("incidents", file), "utf8")).runs;
const summary = (policy, file) =>
  runsOf(file)
    .flatMap(replayGuards(policy))
    .map(({ guard, action }) => `${guard} ${action}`);

describeWithShared("the incidents", () => {
  const healthy = () =>
    readFileSync(shared("incidents", "EXPECTED.tsv"), "utf8")
      .split("\n")
      .map((line) => line.split("\t"))
      .filter(([, verdict]) => verdict === "healthy")
      .map(([file]) => file);
  const disturbed = (policy) =>
    healthy().flatMap((file) => summary(policy, file).map((decision) => `${file} ${decision}`));

  it("leaves every healthy run untouched under the default policy", () => {
    expect(healthy().length).toBeGreaterThan(15);
    expect(disturbed({})).toEqual([]);
  });

  it.each([
    "duplicate_writes",
    "answer_check",
    "truncated_output",
    "forced_choice",
    "final_reply",
    "history_repair",
    "trimming",
    "error_results",
  ])("leaves them untouched with %s too", (guard) =>
    expect(disturbed({ guards: { [guard]: "enforced" } })).toEqual([]),
  );

  it.each([
    ["002.json", "duplicate_writes", "refuse"],
    ["003.json", "retries", "retry"],
    ["004.json", "history_repair", "edit"],
    ["009.json", "argument_check", "refuse"],
    ["014.json", "truncated_output", "fail"],
    ["020.json", "argument_check", "refuse"],
    ["023.json", "answer_check", "revise"],
    ["024.json", "cascades", "stop"],
    ["025.json", "final_reply", "reply"],
    ["027.json", "answer_check", "revise"],
    ["030.json", "forced_choice", "edit"],
    ["032.json", "answer_check", "revise"],
    ["033.json", "timeouts", "fail"],
    ["035.json", "trimming", "edit"],
    ["037.json", "duplicate_writes", "refuse"],
    ["038.json", "history_repair", "edit"],
    ["039.json", "loops", "stop"],
    ["040.json", "timeouts", "fail"],
    ["041.json", "loops", "stop"],
    ["051.json", "answer_check", "revise"],
    ["052.json", "truncated_output", "fail"],
  ])("meets %s with %s", (file, guard, action) => {
    expect(summary({ guards: { [guard]: "enforced" } }, file)).toContain(`${guard} ${action}`);
  });

  it.each([
    ["001.json", 1],
    ["018.json", 0],
    ["022.json", 1],
    ["036.json", 0],
    ["050.json", 1],
  ])("holds the destructive calls of %s that no yes covers", (file, count) => {
    expect(summary({ approvals: { detect_destructive: true } }, file)).toEqual(Array(count).fill("approvals hold"));
  });
});
