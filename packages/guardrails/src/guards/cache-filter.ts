import type { FullPolicy } from "@faultpath/policy";
import type { Verdict } from "../decision";

export function judgeCacheHit({ cache }: FullPolicy, intentSimilarity: number): Verdict | undefined {
  if (intentSimilarity >= cache.min_intent_similarity) return undefined;
  const reason = `The cache hit's intent similarity of ${intentSimilarity} is under ${cache.min_intent_similarity}.`;
  return { action: "edit", reason };
}
