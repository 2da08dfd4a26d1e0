export type {
  Atlas,
  Edge,
  ExclusiveGroup,
  Failure,
  FixDefinition,
  FixType,
  Owner,
  PackFact,
  Relation,
  Report,
  Safety,
  Signal,
  Timeline,
} from "./atlas";
export { FIX_TYPES, OWNERS, SAFETIES } from "./atlas";
export type { Evidence, Finding, MatcherOutput } from "./finding";
export { builtInAtlas } from "./generated/built-in";
