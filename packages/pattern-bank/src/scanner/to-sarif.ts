import type { ScanResult } from "./scan-diff";

/** The findings as a SARIF 2.1.0 log, with one rule for each pattern, for code scanning services and editors. */
export function toSarif({ flagged }: ScanResult): object {
  const patterns = [...new Map(flagged.map((finding) => [finding.id, finding])).values()];
  const rules = patterns.map(({ id, name, quick_check }) => ({
    id,
    shortDescription: { text: name },
    fullDescription: { text: quick_check },
    help: { text: `${quick_check}. For the checklist and the fix, run: faultpath bank show ${id}` },
  }));
  const results = flagged.map(({ id, rule, file, line, message, quick_check, score }) => ({
    ruleId: id,
    ruleIndex: rules.findIndex((each) => each.id === id),
    level: "warning",
    rank: Math.round(score * 100),
    message: { text: `${message} Check: ${quick_check}.` },
    locations: [{ physicalLocation: { artifactLocation: { uri: toUri(file) }, region: { startLine: line } } }],
    properties: { rule },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "faultpath", rules } }, results }],
  };
}

const toUri = (path: string) =>
  path
    .replace(/\p{Surrogate}/gu, "\uFFFD")
    .split("/")
    .map(encodeURIComponent)
    .join("/");
