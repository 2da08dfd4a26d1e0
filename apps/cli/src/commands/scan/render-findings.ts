import type { ScanFinding, ScanResult } from "@faultpath/pattern-bank/scan";
import { createStyle, paragraphs, plain, type TerminalOptions, wrap } from "@faultpath/report";

const PLACES_SHOWN = 10;

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function renderFindings(result: ScanResult, options: TerminalOptions & { staged: boolean }): string {
  const { flagged, files_scanned, skipped, suppressed } = result;
  if (files_scanned + skipped.length === 0) {
    return options.staged ? "Nothing is staged. Use git add, --uncommitted or a range.\n" : "There are no changes.\n";
  }
  const byRule = new Map<string, ScanFinding[]>();
  for (const finding of flagged) {
    const key = `${finding.id} ${finding.rule}`;
    byRule
      .set(key, byRule.get(key) ?? [])
      .get(key)
      ?.push(finding);
  }
  const notes = [
    skipped.length > 0 && `${skipped.length} skipped`,
    suppressed > 0 && `${count(suppressed, "finding")} suppressed`,
  ];
  const tally = [`${count(files_scanned, "file")} scanned`, ...notes.filter(Boolean)].join(", ");
  const [first] = flagged;
  const footer = first
    ? [
        `${count(flagged.length, "finding")}; ${tally}.`,
        `Read a pattern: faultpath bank show ${plain(first.id)}. Accept a line with a comment: faultpath-ignore ${plain(first.id)}`,
      ]
    : [`Nothing flagged; ${tally}.`];
  return paragraphs([...[...byRule.values()].map((findings) => block(findings, options)), footer]);
}

function block(findings: ScanFinding[], options: TerminalOptions): string[] {
  const style = createStyle(options);
  const { id, name, message, quick_check } = findings[0] as ScanFinding;
  const more = findings.length - PLACES_SHOWN;
  return [
    `${style.warn(plain(id))}  ${style.bold(plain(name))}`,
    ...findings
      .slice(0, PLACES_SHOWN)
      .map(({ file, line, excerpt }) => `  ${style.command(`${plain(file)}:${line}`)}  ${plain(excerpt)}`),
    ...(more > 0 ? [style.dim(`  and ${more} more, which --json lists`)] : []),
    ...wrap(message, options.width, "  "),
    ...wrap(quick_check, options.width, "  Check: "),
  ];
}
