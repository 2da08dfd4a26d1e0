import type { Probe } from "@faultpath/pattern-bank";
import type { Finding, Observation } from "../probe/place";
import { fallbackTaken } from "./fallback-taken";
import { lostWrite } from "./lost-write";
import { repeatedCall } from "./repeated-call";
import { repeatedDelivery } from "./repeated-delivery";
import { textPresent } from "./text-present";

/** Applies the test that a pattern's probe names to what was seen. */
export function judge(evidence: Probe["evidence"], observations: Observation[], cwd: string): Finding {
  switch (evidence?.test) {
    case "repeated_delivery":
      return repeatedDelivery(observations, evidence);
    case "lost_write":
      return lostWrite(observations, cwd);
    case "fallback_taken":
      return fallbackTaken(observations);
    case "text_present":
      return textPresent(observations, evidence);
    case "repeated_call":
      return repeatedCall(observations, evidence.at_least);
    case undefined:
      return { verdict: "inconclusive", reason: "Values alone cannot decide this. Judge by the hits.", shownBy: [] };
  }
}
