import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { describe, expect, it } from "vitest";
import { SDKS } from "./sdk-recordings";
import { onlyRun } from "./steps";
import { TRANSCRIPTS } from "./transcripts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const refused = { command: "psql -f migrate.sql", output: "psql: error: connection refused", exit: 2 };
const listing = { command: "ls reports", output: "march.csv", exit: 0 };

const SCRIPTS = [
  {
    name: "a loop",
    script: {
      task: "Find the April report.",
      turns: Array(5).fill(listing),
      answer: "I could not find the April report.",
    },
    expected: { root: "agent_tool_call_loop", errors: [] },
  },
  {
    name: "an ignored error",
    script: { task: "Apply the migration.", turns: [refused], answer: "Done. The migration was applied successfully." },
    expected: { root: "tool_error_ignored", errors: ["connection"] },
  },
  {
    name: "a retry that works",
    script: {
      task: "Apply the migration.",
      turns: [refused, { ...refused, output: "ALTER TABLE", exit: 0 }],
      answer: "The migration is applied.",
    },
    expected: { root: undefined, errors: ["connection"] },
  },
];

function verdictOn(run) {
  const { status, root_cause, failures } = diagnoseRun(run, { source: "test" });
  return {
    kinds: run.steps.map((step) => step.kind),
    exitCodes: run.steps.flatMap((step) => step.exit_code || []),
    errors: run.steps.flatMap((step) => step.error?.type ?? []),
    ending: run.ending.state,
    status,
    root: root_cause?.id,
    step: root_cause?.step,
    failures: failures.map((failure) => failure.id),
  };
}

describe.each(SCRIPTS)("$name", ({ script, expected }) => {
  const verdict = verdictOn(onlyRun(TRANSCRIPTS[0][1](script)));

  it("gets the diagnosis that it deserves", () => {
    expect(verdict).toMatchObject({ ...expected, ending: "answered" });
    expect(verdict.kinds).toEqual(["user", ...script.turns.flatMap(() => ["model", "tool"]), "model"]);
  });

  it.each(TRANSCRIPTS)("gets the same from a transcript of %s", (format, write) => {
    const run = onlyRun(write(script));
    expect({ format: run.format, ...verdictOn(run) }).toEqual({ format, ...verdict });
  });

  it.each(SDKS)("gets the same from the real SDK behind %s", async (format, record) => {
    for (const [form, saved] of Object.entries(await record(script))) {
      const run = onlyRun(typeof saved === "string" ? saved : JSON.stringify(saved));
      expect({ form, format: run.format, ...verdictOn(run) }).toEqual({ form, format, ...verdict });
      if (!/log|state|result|spans/.test(form) || form === "run state") continue;
      expect([form, run.steps.at(-1)]).toMatchObject([
        form,
        { finish_reason: "stop", usage: { input_tokens: 100, output_tokens: 9, cache_read_tokens: 60 } },
      ]);
    }
  });
});
