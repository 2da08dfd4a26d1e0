import { judge } from "@faultpath/gate";
import type { Trial } from "./evaluation";

/** A runner's trial on top of a replay's. The runner sees what replay cannot, so it answers replay's `no_effect`. */
export function combineTrials(earlier: Trial | undefined, runner: Trial): Trial {
  if (earlier?.evaluation.method !== "replay") return runner;
  const { regressions, replay, summary } = earlier.evaluation;
  const standing = regressions.filter(({ type }) => type !== "no_effect");
  return {
    evaluation: {
      ...runner.evaluation,
      ...judge({}, {}, [...standing, ...runner.evaluation.regressions]),
      summary: `${summary} ${runner.evaluation.summary}`,
      replay,
    },
    outcomes: [...earlier.outcomes, ...runner.outcomes],
  };
}
