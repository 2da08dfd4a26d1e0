import { describeFrame, type Finding, type Observation, ofKind } from "../probe/place";
import { plainData, previewAll } from "../session/snapshot";

/** Was one place reached again and again, with the same values and from the same caller? */
export function repeatedCall(observations: Observation[], atLeast: number): Finding {
  const calls = ofKind(observations, "values");
  const groups = new Map<string, Observation[]>();
  for (const call of calls) {
    const key = JSON.stringify([call.stack, Object.values(call.values).map(plainData)]);
    groups.set(key, [...(groups.get(key) ?? []), call]);
  }
  const [most = []] = [...groups.values()].sort((a, b) => b.length - a.length);
  const [first] = most;
  if (!first) return { verdict: "inconclusive", reason: "None of the places ran during this run.", shownBy: [] };
  if (most.length < atLeast) {
    return { verdict: "refuted", reason: `No place ran ${atLeast} times with the same values.`, shownBy: [] };
  }
  const values = Object.values(previewAll(first.values)).join(", ");
  const reason = `${describeFrame(first.stack[0])} ran ${most.length} times${values && ` with ${values}`}.`;
  // With no values to compare, the calls may each have had their own reason.
  return { verdict: values ? "confirmed" : "inconclusive", reason, shownBy: most };
}
