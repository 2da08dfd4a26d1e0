import type { RuleExample } from "./rule";
import { type ScannablePattern, scanFiles } from "./scan-diff";

/** Runs each rule on its own examples, and returns a sentence for each one that it gets wrong. */
export async function checkScannerExamples(patterns: readonly ScannablePattern[]): Promise<string[]> {
  const problems: string[] = [];
  for (const pattern of patterns) {
    for (const rule of pattern.scanner) {
      for (const kind of ["flagged", "ignored"] as const) {
        for (const [index, example] of rule.examples[kind].entries()) {
          const { flagged, skipped } = await scanFiles([toDiff(example)], {
            patterns: [{ ...pattern, scanner: [rule] }],
          });
          if (flagged.length > 0 === (kind === "flagged")) continue;
          const why = skipped[0] ? `, since ${example.file} is skipped (${skipped[0].reason})` : "";
          const outcome = kind === "flagged" ? `is not flagged${why}` : "is flagged";
          problems.push(`${pattern.id}, rule ${rule.id}: example ${index + 1} under "${kind}" ${outcome}.`);
        }
      }
    }
  }
  return problems;
}

function toDiff({ file, diff }: RuleExample) {
  const lines = diff.split(/\r?\n/).map((line) => (/^[-+ ]/.test(line) ? line : ` ${line}`));
  return { path: file, binary: false, hunks: [{ start: 1, lines }] };
}
