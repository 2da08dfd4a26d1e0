import { admitsTrouble, claimsSuccess, soundsCertain } from "@faultpath/trace";
import { countBefore, type ModelCall, type Placed, perStep, type RunView } from "../run-view";
import { turnOf } from "./conversation";

const REPLIES_AHEAD = 50;

export const admits = perStep(({ step }: ModelCall) =>
  step.content === undefined ? undefined : admitsTrouble(step.content),
);
export const claims = perStep(({ step }: ModelCall) =>
  step.content === undefined ? undefined : claimsSuccess(step.content),
);

export function isTroubleAdmitted(placed: Placed, view: RunView): boolean {
  const { replies } = turnOf(placed, view);
  const start = countBefore(replies, placed.index + 1);
  return [...replies.slice(start, start + REPLIES_AHEAD), ...replies.slice(Math.max(start, replies.length - 1))].some(
    (reply) => admits(reply, view),
  );
}

export const isCertain = ({ step }: ModelCall) =>
  step.content === undefined ? undefined : soundsCertain(step.content);
