export type * from "./atlas";
export type { Evidence, Finding, MatcherOutput } from "./finding";
