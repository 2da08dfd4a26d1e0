import type { Atlas, Edge, Failure, Signal } from "@faultpath/atlas";
import type { PackCheck } from "@faultpath/pipeline";
import { count, decimal, number, percent } from "../wording/phrases";
import { plain } from "../wording/plain";
import { paragraphs, table, wrap } from "./layout";
import { createStyle, type TerminalOptions } from "./style";

/** The failures, by cluster. `disabled` holds the ids that the policy switches off. */
export function renderAtlas(
  { failures }: Atlas,
  options: TerminalOptions & { disabled?: readonly string[] } = {},
): string {
  const style = createStyle(options);
  const clusters = [...new Set(failures.map((failure) => failure.cluster))].sort();
  const row = ({ id, owner, title }: Failure) => [
    `  ${plain(id)}`,
    style.dim(owner),
    plain(title) + (options.disabled?.includes(id) ? style.warn(" (switched off by the policy)") : ""),
  ];
  const rows = clusters.flatMap((cluster) => [
    [style.bold(plain(cluster))],
    ...failures.filter((failure) => failure.cluster === cluster).map(row),
  ]);
  return paragraphs([
    table(rows),
    [`${count(failures.length, "failure")}. To see one: ${style.command("faultpath atlas show ID")}`],
  ]);
}

export function renderFailure(failure: Failure, edges: readonly Edge[], options: TerminalOptions = {}): string {
  const style = createStyle(options);
  const { width } = options;
  const { id, fix } = failure;
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [style.bold(title), ...lines] : []);
  const signal = ({ weight, label, rule }: Signal) => [
    ...wrap(label, width, `  ${decimal(weight).padEnd(6)}`),
    ...wrap(rule, width, " ".repeat(8)).map(style.dim),
  ];
  const links = (near: "from" | "to", far: "from" | "to") =>
    table(
      edges.filter((edge) => edge[near] === id).map((edge) => [plain(edge[far]), style.dim(edge.relation)]),
      "  ",
    );
  return paragraphs([
    [
      `${style.bold(plain(id))}  ${plain(failure.title)}  ${style.dim(`(${plain(failure.cluster)}, owner: ${failure.owner})`)}`,
      ...wrap(failure.description, width, "  "),
    ],
    section(`Signals, which must add up to ${decimal(failure.threshold)}`, failure.signals.flatMap(signal)),
    section("Hints, which only raise the risk", failure.hints.flatMap(signal)),
    section("Caused by", links("to", "from")),
    section("Leads to", links("from", "to")),
    section("Advice", wrap(failure.advice, width, "  ")),
    section("Fix", fix ? wrap(`${fix.summary} (${fix.type}, ${fix.safety} safety, ${fix.timeline})`, width, "  ") : []),
    section("Bug patterns", wrap(failure.related_patterns.join(", "), width, "  ")),
  ]);
}

export function renderAtlasMermaid({ failures, edges }: Atlas): string {
  // An id such as "end" is a keyword in Mermaid, so nodes are numbered, and their ids are labels.
  const nodes = new Map(failures.map(({ id }, index) => [id, `f${index + 1}`]));
  const label = (id: string) => id.replace(/[^\w.-]/gu, (character) => `#${character.codePointAt(0)};`);
  return paragraphs([
    [
      "flowchart LR",
      ...[...nodes].map(([id, node]) => `  ${node}["${label(id)}"]`),
      ...edges.map(({ from, to, relation }) => `  ${nodes.get(from)} -->|${relation}| ${nodes.get(to)}`),
    ],
  ]);
}

export function renderPackCheck({ failures, runs }: PackCheck, options: TerminalOptions = {}): string {
  const style = createStyle(options);
  const blocks = failures.map(({ id, examples, fired }) => [
    style.bold(plain(id)),
    ...examples.map(({ name, passed, problem = "" }) =>
      passed
        ? `  ${style.good("ok")}      ${plain(name)}`
        : `  ${style.bad("FAILED")}  ${plain(`${name}: ${problem}`)}`,
    ),
    ...(examples.length === 0 ? [style.warn("  no examples")] : []),
    ...(fired && runs
      ? [`  fires on ${number(fired.count)} of ${count(runs, "run")} (${percent(fired.count / runs)})`]
      : []),
    ...(fired?.runs ?? []).map((run) => `    ${plain(run.source)}  run ${plain(run.id)}`),
  ]);
  const examples = failures.flatMap((failure) => failure.examples);
  const passed = examples.filter((example) => example.passed).length;
  return paragraphs([
    ...blocks,
    [`${count(failures.length, "failure")}, and ${number(passed)} of ${count(examples.length, "example")} passed.`],
  ]);
}
