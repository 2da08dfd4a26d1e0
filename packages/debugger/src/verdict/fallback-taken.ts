import { describeFrame, type Finding, type Observation, ofKind } from "../probe/place";
import { preview, type Snapshot } from "../session/snapshot";

/** Which link of each chain supplied the value? A default that wins is a bug only where the symptom points to it. */
export function fallbackTaken(observations: Observation[]): Finding {
  const findings = ofKind(observations, "fallback").map((observation): Finding => {
    const { role, values, stack, place } = observation;
    const links = role.links.map((label) => ({ label, value: values[label] }));
    const index = links.findIndex(({ value }) => !value || !isMissing(value, role.emptyIsMissing));
    const winner = links.at(index);
    const where = `In ${describeFrame(stack[0])}`;
    if (!winner?.value || winner.value.thrown) {
      return {
        verdict: "inconclusive",
        reason: `${where}, ${winner?.label} could not be read.`,
        shownBy: [observation],
      };
    }
    const empty = links.slice(0, index).map(({ label }) => label);
    const skipped = empty.length > 0 ? `${empty.join(" and ")} had no value, so ` : "";
    const reason = `${where}, ${skipped}${winner.label} supplied ${preview(winner.value)}.`;
    const fellThrough = winner === links.at(-1) && place.suspected;
    return {
      verdict: index === 0 ? "refuted" : fellThrough ? "confirmed" : "inconclusive",
      reason,
      shownBy: [observation],
    };
  });
  const suspected = findings.filter(({ shownBy }) => shownBy[0]?.place.suspected);
  const relevant = suspected.length > 0 ? suspected : findings;
  const first = (verdict: Finding["verdict"]) => relevant.find((finding) => finding.verdict === verdict);
  return (
    first("confirmed") ??
    first("inconclusive") ??
    first("refuted") ?? { verdict: "inconclusive", reason: "No fallback chain ran during this run.", shownBy: [] }
  );
}

function isMissing({ type, value, items, fields }: Snapshot, emptyIsMissing: boolean): boolean {
  if (/^(undefined|null|NoneType)$/.test(type)) return true;
  const isEmptyCollection = /^(list|dict|tuple)$/.test(type) && (items ?? Object.keys(fields ?? {})).length === 0;
  return emptyIsMissing && (value === "" || value === 0 || value === false || isEmptyCollection);
}
