import { execFileSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { buildDiagnosis, CHECKOUT, hostile } from "#testing/build-diagnosis";
import { renderDiagnosis } from "./render-diagnosis";

const GUESS = buildDiagnosis({
  failures: [
    {
      id: "unmodeled_failure",
      step: 6,
      summary: "the last write of the run",
      evidence: [{ step: 6, quote: 'book({"seat":"4A"}) -> booked' }],
      advice: "Read the run from this step on.",
    },
  ],
  root: { basis: "guess" },
});
const MATCHER_OUTPUT = buildDiagnosis({
  run: { source: "matched.json", steps: 0 },
  failures: [
    { id: "cause", summary: "a signal held", advice: "Mend it." },
    { id: "effect", confidence: 0.6, caused_by: ["cause"], summary: "another did" },
  ],
});

it.each([
  ["a failed run", CHECKOUT, {}],
  ["a failed run, briefly", CHECKOUT, { detail: "brief", showId: true }],
  ["a failed run, verbosely and narrowly", CHECKOUT, { detail: "verbose", width: 60 }],
  ["a guess", GUESS, {}],
  ["a guess, briefly", GUESS, { detail: "brief" }],
  ["matcher output", MATCHER_OUTPUT, {}],
  ["a healthy run", buildDiagnosis(), {}],
  ["a run that shows too little", buildDiagnosis({ status: "unknown" }), {}],
])("renders %s", (_, diagnosis, options) => {
  expect(renderDiagnosis(diagnosis, options)).toMatchSnapshot();
});

it("changes nothing but the colours when it colours", () => {
  const coloured = renderDiagnosis(CHECKOUT, { color: true, detail: "verbose" });
  expect(coloured).toContain("\x1b[31mfailed");
  expect(stripVTControlCharacters(coloured)).toBe(renderDiagnosis(CHECKOUT, { detail: "verbose" }));
});

it.each(["brief", "standard", "verbose"])("lets no control character through at detail %s", (detail) => {
  const text = renderDiagnosis(hostile(CHECKOUT, "\x1b]0;x\x07\x9b2J\u202e\r\b"), { detail, showId: true });
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).toContain("\\u001b");
});

it.skipIf(process.platform === "win32")("offers a command whose arguments reach the program as they are", () => {
  const run = { source: "-my runs/$(echo x).json", id: "it's `a` *" };
  const command = renderDiagnosis({ ...CHECKOUT, run }, { showId: true }).match(/faultpath (fix .*)/)[1];
  expect(execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })).toBe(
    `fix\n./${run.source}\n--run=${run.id}\n`,
  );
});
