export { checkScannerExamples } from "./scanner/check-examples";
export { type GitDiffOptions, readGitDiff } from "./scanner/read-git-diff";
export type { ScannerRule } from "./scanner/rule";
export {
  type ScanFinding,
  type ScannablePattern,
  type ScanOptions,
  type ScanResult,
  scanDiff,
} from "./scanner/scan-diff";
export { toSarif } from "./scanner/to-sarif";
