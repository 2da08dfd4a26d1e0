export type { SpanCounts, SpanOptions } from "./add-spans";
export type { Backlog, TraceDiagnoser } from "./diagnose-traces";
export type * from "./documents";
export { openStore, type Store, type StoreOptions } from "./open-store";
export { type PackedRun, type PackedSpan, packRun, packSpan, unpack } from "./pack";
export { StoreError } from "./store-error";
