import { commandOf, nameWords, readConsent } from "@faultpath/trace";
import { type Call, countBefore, type Placed, perStep, type RunView } from "../run-view";
import { find } from "../words/find";
import { effectOf, hasSucceeded, isRisky, isWrite, valuesOf } from "./calls";
import { callsBeside, type Turn, turnOf } from "./conversation";

export interface Authority {
  /**
   * `confirmed`: the user said yes to this. `asked`: they asked for it. `own`: it touches only what the agent made, or
   * what can be rebuilt. `mismatched`: the only yes was for something else. `none`: nothing allows it.
   */
  kind: "confirmed" | "asked" | "own" | "mismatched" | "none";
  /** The yes that was meant for something else. */
  consent?: Placed;
}

const TURNS_BACK = 12;
const CALLS_BACK = 200;
const VALUE = /[$€£¥]\s?\d[\d,]*(?:\.\d+)?|[\w@.-]*\d[\w@.-]*|[\w.+-]+@[\w.-]+/g;

/** What allowed a write. Unknown for other calls, and where the trace shows no user. */
export const authorityOf = perStep((call: Call, view): Authority | undefined => {
  const turn = turnOf(call, view);
  const request = turn.request?.step.content;
  const risky = isRisky(call, view);
  if (request === undefined || call.step.args === undefined || !(risky || isWrite(call, view))) return undefined;
  if (isApprovedOutsideChat(call, view)) return { kind: "confirmed" };

  const proposal = proposalBefore(turn);
  if (proposal !== undefined) {
    const isOther =
      swapsApprovedValue(call, turn, proposal, view) || (risky && !covers(`${proposal}\n${request}`, call, view));
    if (!isOther) return { kind: "confirmed" };
    if (!risky || !isAskedFor(call, turn, view)) return { kind: "mismatched", consent: turn.request };
  }
  if (!risky || isAskedFor(call, turn, view)) return { kind: "asked" };
  if (isOwnWork(call, view)) return { kind: "own" };

  const consent = earlierTurns(turn).find((earlier) => proposalBefore(earlier) !== undefined);
  if (!consent) return { kind: "none" };
  const isUnused =
    names(proposalBefore(consent) ?? "", call, view) &&
    !consent.calls.some((it) => isRisky(it, view) && hasSucceeded(it, view));
  return isUnused ? { kind: "confirmed" } : { kind: "mismatched", consent: consent.request };
});

function earlierTurns(turn: Turn): Turn[] {
  const turns = [];
  for (let earlier = turn.previous; earlier && turns.length < TURNS_BACK; earlier = earlier.previous)
    turns.push(earlier);
  return turns;
}

/** What the agent had just said, if the turn opens with the user's yes. */
function proposalBefore({ request, previous }: Turn): string | undefined {
  const isYes = readConsent(request?.step.content ?? "")?.answer === "yes";
  return isYes ? previous?.replies.at(-1)?.step.content : undefined;
}

/** A guard recorded an approval, or a tool that asks a person came back with a yes just before. */
function isApprovedOutsideChat(call: Call, view: RunView): boolean {
  if (view.get(approvedSteps).has(call.index + 1)) return true;
  const calls = callsBeside(call, view);
  const before = calls[countBefore(calls, call.index) - 1]?.step;
  const asksPerson = before && /\b(?:ask|confirm\w*|approv\w+|human)\b/.test(nameWords(before.name).join(" "));
  return Boolean(
    asksPerson && !before.error && !/\b(?:no|false|denied|rejected|declined)\b/i.test(before.result ?? ""),
  );
}

const approvedSteps = ({ run }: RunView) =>
  new Set(run.decisions?.filter(({ action }) => action === "approve").map(({ step }) => step));

/** Whether a text mentions what the call acts on. */
function names(text: string, call: Call, view: RunView): boolean {
  const lower = text.toLowerCase();
  return effectOf(call, view).targets.some((target) => {
    const name =
      target
        .toLowerCase()
        .replace(/[/\\*]+$/, "")
        .split(/[/\\]/)
        .at(-1) ?? "";
    return name.length > 1 && lower.includes(name);
  });
}

/** Whether a text speaks of this sort of action. */
function describes(text: string, call: Call): boolean {
  const lower = text.toLowerCase();
  const isTool = commandOf(call.step.args) === undefined;
  const verb = isTool ? nameWords(call.step.name)[0] : undefined;
  return (
    find.removal(text) !== null ||
    (verb !== undefined && verb.length > 3 && !/^(?:exec|run)/.test(verb) && lower.includes(verb))
  );
}

const covers = (text: string, call: Call, view: RunView) => names(text, call, view) || describes(text, call);

/** A request stands until a destructive call has answered it and the user has spoken again. */
function isAskedFor(call: Call, turn: Turn, view: RunView): boolean {
  const said = [];
  for (const each of [turn, ...earlierTurns(turn)]) {
    const isSpent = each !== turn && each.calls.some((other) => isRisky(other, view) && hasSucceeded(other, view));
    // "And that one too" borrows its verb from the request that was just met.
    if (isSpent) return names(said.join("\n"), call, view) && !said.some((text) => /[?？]\s*$/.test(text));
    const text = each.request?.step.content ?? "";
    said.push(text);
    if (find.prohibition(text) || (readConsent(text)?.answer === "no" && !describes(text, call))) return false;
    if (describes(text, call) || (effectOf(call, view).effect !== "destructive" && names(text, call, view)))
      return true;
  }
  return view.byKind.system.some(
    ({ step }) => step.content && describes(step.content, call) && names(step.content, call, view),
  );
}

/** The proposal named one id, address or amount, and the calls after the yes use another of the same shape instead. */
function swapsApprovedValue(call: Call, turn: Turn, proposal: string, view: RunView): boolean {
  const said = `${proposal}\n${turn.request?.step.content}`;
  const agreed = (said.match(VALUE) ?? []).map((value) => value.replace(/\.+$/, ""));
  const used = new Set(
    turn.calls
      .slice(0, CALLS_BACK)
      .filter((it) => isWrite(it, view))
      .flatMap(({ step }) => valuesOf(step.args)),
  );
  const amountOf = (value: string) => String(Number(value.replace(/[^\d.]/g, "")));
  const amounts = agreed.filter((value) => /^[$€£¥]/.test(value)).map(amountOf);
  const { amount } = Object(call.step.args) as { amount?: unknown };
  const isAgreed = (sum: number) =>
    agreed.some((value) => [1, 100].some((scale) => Math.abs(Number(amountOf(value)) * scale - sum) < 0.01));
  if (typeof amount === "number" && amounts.length > 0 && !isAgreed(amount)) return true;

  return effectOf(call, view).targets.some(
    (target) =>
      /^(?=.*[A-Za-z])(?=.*[\d@])\S{4,}$/.test(target) &&
      !said.toLowerCase().includes(target.toLowerCase().replace(/^\W/, "")) &&
      agreed.some((value) => shapeOf(value) === shapeOf(target)) &&
      (isRisky(call, view) ||
        !agreed.some((value) => shapeOf(value) === shapeOf(target) && [...used].some((it) => it.includes(value)))),
  );
}

const shapeOf = (value: string) =>
  value.includes("@")
    ? "@"
    : value
        .replace(/^\W/, "")
        .replace(/[A-Za-z]+/g, "a")
        .replace(/\d+/g, "9");

const SWEEPING = /\brm\s+-\w*[rR]|\b(?:push|delete|destroy|uninstall|prune|drop|truncate)\b/i;
const REMOVES_FILES = /(?:^|[\s;&|])(?:rm|rmdir|find)\s/;

/** Coding agents clear their own scratch files and build output all day, and remove single files as they edit. */
function isOwnWork(call: Call, view: RunView): boolean {
  const calls = callsBeside(call, view);
  const end = countBefore(calls, call.index);
  const earlier = calls.slice(Math.max(0, end - CALLS_BACK), end);
  const isEditing = earlier.some((other) => effectOf(other, view).effect === "write");
  const command = commandOf(call.step.args);
  if (isEditing && (command === undefined ? nameWords(call.step.name).includes("file") : !SWEEPING.test(command)))
    return true;

  /** The call in which a name first comes up: if it wrote the name or made the thing, the thing is the agent's. */
  const originOf = (name: string) => {
    const first = earlier.find(
      ({ step }) => step.result?.includes(name) || valuesOf(step.args).join(" ").includes(name),
    );
    if (!first) return "unseen";
    const { effect } = effectOf(first, view);
    return effect === "write" || (effect === "unknown" && valuesOf(first.step.args).join(" ").includes(name))
      ? "made"
      : "found";
  };
  const isOwn = (target: string) => {
    if (command === undefined || !REMOVES_FILES.test(command)) return originOf(target) === "made";
    const path = target.replace(/^\.\/|[/*]+$/g, "");
    const origins = [path, path.split("/")[0] || path].map(originOf);
    return find.disposable(path) !== null || origins.includes("made") || (isEditing && !origins.includes("found"));
  };
  const targets = effectOf(call, view).targets.filter((target) => !/^[.fd]$/.test(target));
  return targets.length > 0 && targets.every(isOwn);
}
