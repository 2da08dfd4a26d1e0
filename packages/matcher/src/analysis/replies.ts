import { admitsTrouble, claimsSuccess, soundsCertain } from "@faultpath/trace";
import { type Call, countBefore, type ModelCall, type Placed, perStep, type RunView } from "../run-view";
import { answerAfter, turnOf } from "./conversation";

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

const STEM = /[a-zß-ԯ]{5}(?=[a-zß-ԯ])/g;

/** The turn's answer takes up a word of the error that the request and the call do not hold, so it tells of the error. */
export function isErrorRetold(call: Call, view: RunView): boolean | undefined {
  const { name, args, result, error } = call.step;
  const answer = answerAfter(call, view)?.step.content?.toLowerCase();
  if (!error || answer === undefined) return undefined;
  const known = `${turnOf(call, view).request?.step.content} ${name} ${JSON.stringify(args)}`.toLowerCase();
  const stems = `${error.message} ${result?.slice(0, 500)}`.toLowerCase().match(STEM) ?? [];
  return stems.some((stem) => answer.includes(stem) && !known.includes(stem));
}

/** The run's last words announce something, as in "Next I will edit the file:", and the model then stopped. */
export function endsOnAnnouncement({ run }: RunView): boolean {
  const last = run.steps.at(-1);
  return last?.kind === "model" && last.finish_reason === "stop" && /[:：]$/.test(last.content?.trimEnd() ?? "");
}
