import type { StepFactName } from "@faultpath/atlas/rules";
import { isCall, type Placed, type RunView } from "../run-view";

const errorOf = ({ step }: Placed) => ("error" in step ? step.error : undefined);

export const STEP_FACT_DERIVERS: Record<StepFactName, (placed: Placed, view: RunView) => unknown> = {
  number: ({ index }) => index + 1,
  kind: ({ step }) => step.kind,
  name: (placed) => (isCall(placed) ? placed.step.name : undefined),
  args: (placed) => (isCall(placed) ? placed.step.args : undefined),
  failed: (placed) => errorOf(placed) !== undefined,
  error_type: (placed) => errorOf(placed)?.type,
  next: ({ index }, view) => view.steps[index + 1],
};
