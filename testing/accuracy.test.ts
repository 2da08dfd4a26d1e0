import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readRuns } from "@faultpath/formats";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { expect, it } from "vitest";
import { cliPath, faultpath } from "./cli";
import { describeWithShared, repo, shared } from "./needs";

it("names the root cause of each worked example, or none for a healthy one", () => {
  const examples = readFileSync(repo("fixtures", "worked-examples.jsonl"), "utf8").trim().split("\n");
  expect(examples).toHaveLength(280);
  for (const { about, root_cause, trace } of examples.map((line) => JSON.parse(line))) {
    const found = readRuns(trace)
      .runs.map((run) => diagnoseRun(run).root_cause?.id)
      .find(Boolean);
    expect.soft(root_cause ?? [undefined], about).toContain(found);
  }
});

// The floors are the targets of docs/accuracy.md.
describeWithShared("accuracy", () => {
  it("names the root cause of each incident, and is silent on their healthy look-alikes", () => {
    const rows = readFileSync(shared("incidents", "EXPECTED.tsv"), "utf8").trim().split("\n").slice(1);
    const expected = rows.map((row) => row.split("\t"));
    const { stdout } = faultpath(["diagnose", "--json", ...expected.map(([file]) => shared("incidents", file))]);
    const lines = stdout.trim().split("\n");
    expect(lines).toHaveLength(expected.length);
    for (const [index, [file, verdict, ids]] of expected.entries()) {
      const { status, root_cause } = JSON.parse(lines[index]);
      if (verdict === "healthy") expect(["healthy", "unknown"], file).toContain(status);
      else expect(ids.split("|"), file).toContain(root_cause?.id);
    }
  });

  it("keeps to its floors on the corpus", () => {
    const args = [shared("corpus", "score.mjs"), "--json", "--", process.execPath, cliPath];
    const scores = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
    expect(scores["who-when-generated"].exact_step).toBeGreaterThanOrEqual(0.43);
    expect(scores["who-when-magentic"].exact_step).toBeGreaterThanOrEqual(0.23);
    expect(scores["tau-retail"].exact_step).toBeGreaterThanOrEqual(0.29);
    const sets = ["swe-bench", "tau-airline", "tau-retail"].map((name) => scores[name]);
    for (const set of sets) {
      expect(set.ok_called_failed).toBeLessThanOrEqual(0.02);
      expect(set.ok_flagged).toBeLessThanOrEqual(0.1);
    }
    for (const set of sets.slice(1)) expect(set.failed_flagged).toBeGreaterThanOrEqual(0.2);
    expect(sets.reduce((sum, set) => sum + set.risk_auroc - set.length_auroc, 0) / 3).toBeGreaterThanOrEqual(0.04);
  }, 180_000);

  it("gives the same bytes twice, whatever the locale and time zone", () => {
    const args = ["diagnose", "--json", shared("corpus", "tau-airline.jsonl.gz"), shared("incidents")];
    const first = faultpath(args).stdout;
    expect(first.split("\n").length).toBeGreaterThan(160);
    expect(faultpath(args, { env: { TZ: "Asia/Kolkata", LC_ALL: "tr_TR.UTF-8" } }).stdout).toBe(first);
  });
});
