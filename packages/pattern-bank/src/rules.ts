// Feedback rules alone, for hooks that must start fast: nothing here loads the classifier or zod.
export type { Location, Scope } from "./memory/folders";
export { hasOwnPatterns } from "./memory/has-own-patterns";
export { listRules } from "./memory/list-rules";
export type { Problem } from "./memory/read-shelf";
export type { FeedbackRule } from "./memory/rule-file";
