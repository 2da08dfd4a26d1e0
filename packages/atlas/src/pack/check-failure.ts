import type { Failure, Signal } from "../atlas";
import { checkRule, type Vocabulary } from "../rules/check-rule";
import type { FactType } from "../rules/fact";
import { parseRule, parseTemplate, RuleError, selectionOf } from "../rules/parse-rule";
import type { Problem } from "./atlas-error";
import type { KeyPath, Locate } from "./yaml-file";

/** The problems that one failure has by itself: its rules, and a threshold that its weights cannot reach. */
export function checkFailure(failure: Failure, locate: Locate, vocabulary: Vocabulary): Problem[] {
  const problems: Problem[] = [];
  const attempt = <T>(path: KeyPath, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      problems.push({ ...locate(path, error.at), message: error.problem });
      return undefined;
    }
  };
  const check = (path: KeyPath, text: string, type: FactType, variables: string[] = []) =>
    attempt(path, () => {
      const rule = parseRule(text);
      checkRule(rule, type, vocabulary, variables);
      return rule;
    });

  const checkSignal = ({ rule, report = {} }: Signal, path: KeyPath): void => {
    const at = (...keys: PropertyKey[]) => [...path, "report", ...keys];
    const own = check([...path, "rule"], rule, "boolean");
    const finder = report.find === undefined ? own : check(at("find"), report.find, "boolean");
    if (!finder) return;
    const selection = selectionOf(finder);
    if (report.find && !selection) problems.push({ ...locate(at("find")), message: 'find must start with "any"' });
    const variables = selection ? [selection.variable] : [];
    if (report.blame) check(at("blame"), report.blame, "step", variables);
    if (report.symptom) check(at("symptom"), report.symptom, "boolean", variables);
    if (report.recovered) check(at("recovered"), report.recovered, "boolean", variables);
    for (const [index, step] of (report.quote ?? []).entries()) check(at("quote", index), step, "step", variables);
    for (const [name, value] of Object.entries(report.details ?? {}))
      check(at("details", name), value, "json", variables);
    attempt(at("summary"), () => {
      for (const part of parseTemplate(report.summary ?? "")) {
        if (typeof part !== "string") checkRule(part, "json", vocabulary, variables);
      }
    });
  };

  for (const list of ["signals", "hints", "guesses"] as const) {
    for (const [index, signal] of failure[list].entries()) {
      checkSignal(signal, [list, index]);
      if (failure[list].findIndex((other) => other.id === signal.id) < index) {
        problems.push({ ...locate([list, index, "id"]), message: `${signal.id} is listed twice; remove one` });
      }
    }
  }

  const { initial = 0, max = 1 } = failure.confidence ?? {};
  const total = failure.signals.reduce((sum, { weight }) => sum + Math.max(weight, 0), initial);
  const reach = Number(Math.min(total, max).toFixed(6));
  if (failure.signals.length > 0 && reach < failure.threshold) {
    const message = `the weights reach only ${reach}, under the threshold of ${failure.threshold}; raise them or lower it`;
    problems.push({ ...locate(["threshold"]), message });
  }
  return problems;
}
