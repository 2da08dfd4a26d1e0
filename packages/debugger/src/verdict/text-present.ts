import { describeFrame, type Finding, type Observation, ofKind } from "../probe/place";
import { isWhole, type Snapshot, shorten, textOf } from "../session/snapshot";

interface Test {
  any_of: string[];
  /** What finding one of them means, to end the sentence with. */
  means: string;
  /** Whether finding none rules the pattern out. */
  absence_refutes: boolean;
}

/** Does a watched value hold text that should not be there, such as a template that was never filled in? */
export function textPresent(observations: Observation[], { any_of, means, absence_refutes }: Test): Finding {
  const seen = ofKind(observations, "values").flatMap((observation) =>
    Object.entries(observation.values).map(([expression, value]) => ({ observation, expression, value })),
  );
  for (const { observation, expression, value } of seen) {
    const text = textsIn(value).find((each) => any_of.some((mark) => each.toLowerCase().includes(mark.toLowerCase())));
    if (text === undefined) continue;
    const found = `${shorten(expression.replace(/\s+/g, " "))} holds ${shorten(JSON.stringify(text))}`;
    return {
      verdict: "confirmed",
      reason: `In ${describeFrame(observation.stack[0])}, ${found}: ${means}.`,
      shownBy: [observation],
    };
  }
  if (seen.length === 0) return { verdict: "inconclusive", reason: "No value was seen during this run.", shownBy: [] };
  const decides = absence_refutes && seen.every(({ value }) => isWhole(value));
  const reason = `None of the ${seen.length} values seen holds ${any_of.map((mark) => JSON.stringify(mark)).join(" or ")}.`;
  return { verdict: decides ? "refuted" : "inconclusive", reason, shownBy: [] };
}

function textsIn(snapshot: Snapshot): string[] {
  const text = /^(Buffer|bytes|URL)$/.test(snapshot.type) ? String(snapshot.value) : textOf(snapshot);
  return text === undefined ? (snapshot.items ?? Object.values(snapshot.fields ?? {})).flatMap(textsIn) : [text];
}
