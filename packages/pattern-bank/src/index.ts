export { patterns } from "./generated/patterns";
export type { DebuggerStrategy, Pattern } from "./knowledge/pattern-schema";
