import { type FeedbackRule, listRules } from "@faultpath/pattern-bank/rules";
import type { HookState } from "./state";

/** Agents cut a hook's text off at about 10,000 characters. Rules that do not fit come with the next event. */
const MAX_CHARACTERS = 8000;

/** The rules that the model has not been given yet: those for these files, or with no file, those for all files. */
export async function supplyRules(
  root: string,
  files: string[],
  state: HookState,
): Promise<{ state: HookState; context?: string }> {
  const lists = await Promise.all((files.length > 0 ? files : [undefined]).map((file) => listRules({ root, file })));
  const rules = lists
    .flatMap((list) => list.rules)
    .filter(({ applies_to }) => files.length > 0 || applies_to.length === 0);
  const problems = lists.flatMap((list) => list.problems);
  const entries = new Map([
    ...rules.map((rule) => [rule.name, describe(rule)] as const),
    ...problems.map(
      ({ file, message }) => [file, `Tell the user that the rule in ${file} cannot be read: ${message}`] as const,
    ),
  ]);

  let context = "faultpath: feedback rules from the user that apply here.";
  const supplied = [...state.supplied];
  for (const [name, text] of entries) {
    if (supplied.includes(name)) continue;
    if (context.length + text.length > MAX_CHARACTERS && supplied.length > state.supplied.length) break;
    context += `\n\n${text}`;
    supplied.push(name);
  }
  return supplied.length > state.supplied.length ? { state: { ...state, supplied }, context } : { state };
}

function describe({ name, rule, why, how_to_apply }: FeedbackRule): string {
  return `${name}: ${rule}\nWhy: ${why}\nHow to apply: ${how_to_apply}`;
}
