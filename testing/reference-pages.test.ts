// Generates two pages from the atlas. After a change to it: `npm test -- -u testing/reference-pages`.
import { builtInAtlas } from "@faultpath/atlas";
import { RUN_FACTS, STEP_FACTS } from "@faultpath/atlas/rules";
import { expect, it } from "vitest";

const { failures, edges } = builtInAtlas;
const link = (id) => `[${id}](#${id})`;
const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const page = (...blocks) => `${blocks.flat().filter(Boolean).join("\n\n")}\n`;

const SUPPLIED = Object.keys(RUN_FACTS).filter((name) => RUN_FACTS[name].supplied);
const needsTelemetry = ({ signals, threshold }) =>
  signals.reduce((sum, { rule, weight }) => sum + (SUPPLIED.some((name) => rule.includes(name)) ? 0 : weight), 0) <
  threshold - 1e-9;

function section({ id, title, description, threshold, signals, advice, fix }) {
  const related = (label, ids) => ids.length > 0 && `${label}: ${ids.map(link).join(", ")}.`;
  return [
    `## ${id}`,
    `**${title}.** ${description}`,
    table(
      [`signal (diagnosed at ${threshold})`, "weight"],
      signals.map(({ label, weight }) => [label, weight]),
    ),
    related(
      "Leads to",
      edges.filter(({ from }) => from === id).map(({ to }) => to),
    ),
    `Advice: ${advice}`,
    fix &&
      `Fix (${fix.policy ? "edits the policy" : "advice only"}; ${fix.type}, ${fix.safety} safety): ${fix.summary}.`,
  ];
}

it("docs/failures.md describes the built-in atlas", async () => {
  const rows = failures.map((it) => [link(it.id), it.title, it.owner, needsTelemetry(it) ? "telemetry" : "trace"]);
  await expect(
    page(
      "# Failures",
      "Generated from [packages/atlas/failures](../packages/atlas/failures), which also hold each rule and its examples.\n" +
        "`faultpath atlas show ID` prints one in full. A failure that needs telemetry rests on a score that no trace\n" +
        "shows; [facts.md](facts.md) marks those fields.",
      table(["id", "title", "usual owner", "needs"], rows),
      failures.flatMap(section),
    ),
  ).toMatchFileSnapshot("../docs/failures.md");
});

it("docs/facts.md lists the vocabulary", async () => {
  const rows = (facts) =>
    Object.entries(facts).map(([name, { type, description, values, supplied }]) => [
      `\`${name}\``,
      type,
      [description, values && `One of: ${values.join(", ")}.`, supplied && "**Supplied only.**"]
        .filter(Boolean)
        .join(" "),
    ]);
  await expect(
    page(
      "# Facts",
      "What a [rule](packs.md) can ask. Generated from the atlas's vocabulary.",
      "## Of a run",
      "These are read from the trace, except those marked as supplied only. To supply any of them, add a `telemetry` object\n" +
        'to a record of messages, as in `{ "messages": […], "telemetry": { "input": { "ambiguity_score": 0.8 } } }`, or\n' +
        "diagnose the telemetry alone. A supplied value wins over a derived one.",
      table(["fact", "type", "meaning"], rows(RUN_FACTS)),
      "## Of a step",
      "A fact that does not apply to a step, or that the trace does not show, is unknown.",
      table(["fact", "type", "meaning"], rows(STEP_FACTS)),
    ),
  ).toMatchFileSnapshot("../docs/facts.md");
});
