const SEVERITIES = {
  new_failure_introduced: "hard",
  failure_count_increase: "hard",
  root_not_mitigated: "hard",
  healthy_run_disturbed: "hard",
  runner_reported_regression: "hard",
  evaluation_failed: "hard",
  no_effect: "soft",
  path_length_increase: "soft",
  conflict_increase: "soft",
  recovered_run_stopped: "soft",
  runner_reported_failure: "soft",
} as const;

export interface Regression {
  type: keyof typeof SEVERITIES;
  severity: "hard" | "soft";
  /** What was seen, as a sentence. */
  detail: string;
}

export type Decision = "keep" | "review" | "rollback";

export interface Verdict {
  decision: Decision;
  regressions: Regression[];
}

/** What is known of an agent's failures at one time. Whatever is absent is not compared. */
export interface Situation {
  failure_count?: number;
  root?: string | null;
  /** The ids of the failures, as far as they are known. */
  failures?: string[];
  longest_path?: number;
  conflicts?: number;
}

type Seen = Pick<Regression, "type" | "detail">;

/** Compares before with after, and adds what else was seen. A hard regression rolls back; a soft one goes to review. */
export function judge(before: Situation, after: Situation, alsoSeen: Seen[] = []): Verdict {
  const regressions = [...compare(before, after), ...alsoSeen].map(({ type, detail }) => ({
    type,
    severity: SEVERITIES[type],
    detail,
  }));
  const hard = regressions.some((regression) => regression.severity === "hard");
  return { decision: hard ? "rollback" : regressions.length > 0 ? "review" : "keep", regressions };
}

function* compare(before: Situation, after: Situation): Generator<Seen> {
  const growth = (key: "failure_count" | "longest_path" | "conflicts") =>
    (after[key] ?? Number.NaN) - (before[key] ?? Number.NaN);
  const left = [...new Set([...(after.failures ?? []), ...(after.root ? [after.root] : [])])];
  const added = before.failures ? left.filter((id) => !before.failures?.includes(id)) : [];

  if (added.length > 0) yield { type: "new_failure_introduced", detail: `New after the fix: ${added.join(", ")}.` };
  if (growth("failure_count") > 0) {
    const detail = `Failures rose from ${before.failure_count} to ${after.failure_count}.`;
    yield { type: "failure_count_increase", detail };
  }
  if (before.root && left.includes(before.root)) {
    yield { type: "root_not_mitigated", detail: `The root cause, ${before.root}, is still there.` };
  }
  if (growth("failure_count") === 0) yield { type: "no_effect", detail: "There are as many failures as before." };
  if (growth("longest_path") > 0) yield { type: "path_length_increase", detail: "The longest causal path grew." };
  if (growth("conflicts") > 0) yield { type: "conflict_increase", detail: "More explanations conflict than before." };
}
