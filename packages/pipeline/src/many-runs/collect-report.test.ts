import { buildRun } from "@faultpath/trace";
import { expect, it } from "vitest";
import { buildDiagnosis } from "#testing/build-diagnosis";
import { createReportCollector } from "./collect-report";

it("keeps each group's example and then the riskiest runs, in input order, and counts all", () => {
  const collector = createReportCollector({ maxRuns: 3 });
  collector.add(buildDiagnosis({ id: "rare", failures: ["rare"], risk: 0.01 }));
  for (let index = 1; index <= 50; index++) {
    collector.add(buildDiagnosis({ id: `loop ${index}`, failures: ["loop"], risk: (index % 30) / 30 }));
  }
  const { runs, grouped } = collector.result();
  expect(runs.map(({ diagnosis }) => diagnosis.run.id)).toEqual(["rare", "loop 28", "loop 29"]);
  expect(grouped.runs).toBe(51);
});

it("masks a secret that shortening would have cut in two", () => {
  const secret = `sk-ant-api03-${"Zq7x".repeat(20)}`;
  const result = `${"word ".repeat(395)}${secret} ${"word ".repeat(5000)}`;
  const collector = createReportCollector();
  collector.add(buildDiagnosis(), buildRun([{ call: "read", args: { password: "hunter2-hunter2" }, result }]));
  const shared = JSON.stringify(collector.result());
  expect(shared).toMatch(/characters left out/);
  expect(shared).not.toMatch(/Zq7xZq7x|hunter2/);
});
