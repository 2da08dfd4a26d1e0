import type { Evidence, Frame, Hit } from "@faultpath/debugger";
import { createStyle, paragraphs, plain, type TerminalOptions, table, wrap } from "@faultpath/report";

const OUTPUT_LINES = 8;

export function renderEvidence(evidence: Evidence, options: TerminalOptions): string {
  const { pattern, verdict, breakpoints, unwatched, hits, error, output } = evidence;
  const style = createStyle(options);
  const paint = { confirmed: style.bad, refuted: style.good, inconclusive: style.warn }[verdict];
  const section = (heading: string, lines: string[]) => (lines.length > 0 ? [style.bold(heading), ...lines] : []);
  const rows = breakpoints.map(({ id, file, line, hits, why }) => [
    `${id}`,
    plain(`${file}:${line}`),
    hits === 1 ? "1 hit" : `${hits} hits`,
    plain(why),
  ]);
  const shown = hits.some(({ decisive }) => decisive) ? hits.filter(({ decisive }) => decisive) : hits;
  const printed = error || verdict === "inconclusive" ? output.trimEnd().split("\n").filter(Boolean) : [];

  return paragraphs([
    [
      pattern
        ? `${style.bold(plain(`${pattern.id} ${pattern.name}`))}  ${paint(verdict)}`
        : style.bold("Explored with no pattern"),
      ...wrap(evidence.reason, options.width, "  "),
    ],
    section("Breakpoints", [
      ...table(rows, "  "),
      ...(unwatched.length > 0 ? wrap(`Not watched: ${unwatched.join(", ")}`, options.width, "  ") : []),
    ]),
    section("Hits", shown.flatMap(hitLines)),
    section(
      "Uncaught error",
      (error?.stack ?? []).flatMap((frame) => [`  ${frameText(frame)}`, ...valueLines(frame.locals ?? {}, "      ")]),
    ),
    section("Output", error?.stack.length ? [] : printed.slice(-OUTPUT_LINES).map((line) => `  ${plain(line)}`)),
    wrap(evidence.next, options.width, `${style.bold(verdict === "confirmed" ? "Fix" : "Next")}  `),
  ]);
}

function hitLines({ number, stack, values, locals }: Hit): string[] {
  return [
    `  #${number}  ${stack.slice(0, 3).map(frameText).join(" < ")}`,
    ...valueLines({ ...values, ...locals }, "      "),
  ];
}

export function frameText({ function: name, file, line }: Frame): string {
  return plain(`${name} (${file}:${line})`);
}

export function valueLines(values: Record<string, string>, indent: string): string[] {
  return Object.entries(values).map(([name, value]) => indent + plain(`${name} = ${value}`));
}
