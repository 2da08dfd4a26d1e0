export { BankError } from "./bank-error";
export type {
  Answer,
  Classification,
  ClassifyOptions,
  Confidence,
  Match,
  SearchHit,
} from "./classifier/classification";
export { type Classifier, classify, createClassifier } from "./classifier/create-classifier";
export { compositions } from "./generated/compositions";
export { patterns } from "./generated/patterns";
export { tiers } from "./generated/tiers";
export type { DebuggerStrategy, Pattern } from "./knowledge/pattern-schema";
export type { Probe } from "./knowledge/probe-schema";
export type { Composition, Tier } from "./knowledge/schemas";
export { type BugScope, suggestTier } from "./knowledge/suggest-tier";
export type { Trajectory } from "./memory/trajectory-schema";
