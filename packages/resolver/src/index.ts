export { type Detail, type ExplainOptions, explain } from "./explain";
export { parseMatcherOutput } from "./parse-matcher-output";
export type { Conflict, RankedRoot, Resolution, ResolvedFailure } from "./resolution";
export { type ResolveOptions, resolve } from "./resolve";
export { type PathSummary, type SummarizeOptions, type Summary, summarize } from "./summarize";
