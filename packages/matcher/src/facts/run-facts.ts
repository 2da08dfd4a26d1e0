import type { RunFactName } from "@faultpath/atlas/rules";
import type { RunView } from "../run-view";

export const RUN_FACT_DERIVERS: Partial<Record<RunFactName, (view: RunView) => unknown>> = {
  "run.steps": ({ steps }) => steps.length,
  "run.ending": ({ run }) => run.ending.state,
  "run.has_content": ({ run }) => run.steps.some((step) => "content" in step || "args" in step || "result" in step),
};
