import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { addRule, listSessions, type NewTrajectory, openBank } from "@faultpath/pattern-bank/node";
import { listRules } from "@faultpath/pattern-bank/rules";
import { checkScannerExamples } from "@faultpath/pattern-bank/scan";
import { plain } from "@faultpath/report";
import { maskJson } from "@faultpath/trace";
import { type BankFlags, scopeOf } from "./flags";
import { answer, hang, openAndWarn, shortPath, style, warnOf } from "./output";

type RecordFlags = BankFlags & Omit<NewTrajectory, "root_cause"> & { rootCause: string; keyInsight?: string };

export async function record(flags: RecordFlags): Promise<void> {
  const { domain, title, symptom, rootCause, fix, keyInsight, pattern, date } = flags;
  const entry = maskJson({ domain, title, symptom, fix, date, root_cause: rootCause, key_insight: keyInsight });
  const bank = await openAndWarn();
  const trajectory = await bank.record({ ...entry, pattern: pattern?.toUpperCase() }, { scope: scopeOf(flags) });
  await answer(flags, trajectory, [[`Recorded ${shortPath(trajectory.file ?? trajectory.id)}`]]);
}

export async function search(words: string[], flags: BankFlags & { domain?: string; limit?: number }): Promise<void> {
  const hits = (await openAndWarn()).search(words.join(" "), flags);
  const blocks = hits.map(({ trajectory: { id, title, pattern, scope, symptom, root_cause, fix } }) => {
    const tags = [pattern, scope === "example" ? "worked example" : scope].filter(Boolean).join(", ");
    return [
      `${style.bold(plain(title))}  (${tags})`,
      `  ${style.dim(plain(id))}`,
      ...hang("  Symptom  ", symptom),
      ...hang("  Cause    ", root_cause),
      ...hang("  Fix      ", fix),
    ];
  });
  await answer(flags, { hits }, hits.length > 0 ? blocks : [["No recorded bug matches."]]);
}

export async function rules(file: string | undefined, flags: BankFlags): Promise<void> {
  // A path that names nothing here is taken from the project's folder, which DEBUGGER_ROOT may put elsewhere.
  const found = await listRules({ file: file && existsSync(file) ? resolve(file) : file });
  warnOf(found.problems);
  const blocks = found.rules.map(({ name, scope, applies_to, rule, why, how_to_apply }) => [
    `${style.bold(plain(name))}  (${scope}; ${plain(applies_to.join(", ")) || "every file"})`,
    ...hang("  ", rule),
    ...hang("  Why: ", why),
    ...hang("  How to apply: ", how_to_apply),
  ]);
  const none = file ? `No rule applies to ${plain(file)}.` : "No rules yet. Keep one with `faultpath bank rule add`.";
  await answer(flags, found, blocks.length > 0 ? blocks : [[none]]);
}

export async function keepRule(
  name: string,
  rule: string,
  flags: BankFlags & { why: string; howToApply: string; appliesTo?: string[] },
): Promise<void> {
  const { why, howToApply, appliesTo } = flags;
  const kept = await addRule(maskJson({ name, rule, why, how_to_apply: howToApply, applies_to: appliesTo }), {
    scope: scopeOf(flags),
  });
  await answer(flags, kept, [[`Kept ${shortPath(kept.file)}`]]);
}

export async function check(flags: BankFlags): Promise<void> {
  const bank = await openBank();
  const problems = [bank, await listRules(), await listSessions()].flatMap((read) => read.problems);
  const failed_examples = await checkScannerExamples(bank.patterns);
  const lines = [
    ...problems.map(({ file, message }) => `${shortPath(file)}: ${plain(message)}`),
    ...failed_examples.map((problem) => plain(problem)),
  ];
  await answer(flags, { problems, failed_examples }, [
    lines.length > 0 ? lines : ["Every pattern, catalog entry, rule and session can be read."],
  ]);
  if (lines.length > 0) process.exitCode = 2;
}
