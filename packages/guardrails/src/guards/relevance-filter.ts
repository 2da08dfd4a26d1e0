import type { FullPolicy } from "@faultpath/policy";
import type { Verdict } from "../decision";

export function judgeRelevance({ retrieval }: FullPolicy, score: number | undefined): Verdict | undefined {
  if (score === undefined || score >= retrieval.min_relevance) return undefined;
  return { action: "edit", reason: `A document's relevance of ${score} is under ${retrieval.min_relevance}.` };
}
