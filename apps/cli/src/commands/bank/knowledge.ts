import { type BugScope, suggestTier } from "@faultpath/pattern-bank";
import { copyScenario, scaffoldPattern } from "@faultpath/pattern-bank/node";
import { plain, table } from "@faultpath/report";
import { UsageError } from "../../report-error";
import { type BankFlags, scopeOf } from "./flags";
import { answer, hang, openAndWarn, shortPath, style } from "./output";

const HEADINGS = {
  pattern: "Patterns",
  composition: "Compositions",
  tier: "Tiers",
  scenario: "Scenarios",
  solution: "Solutions",
  postmortem: "Postmortems",
  trajectory: "Catalogs",
  guide: "Guides",
};

export async function show(id: string | undefined, flags: BankFlags & { copy?: string }): Promise<void> {
  if (flags.copy !== undefined) {
    if (!id) throw new UsageError("--copy needs a scenario, as in `faultpath bank show S01 --copy practice`.");
    const files = await copyScenario(id, flags.copy);
    const line = `Copied ${files.length} files to ${plain(flags.copy)}. Read README.md there, then run: node check.mjs`;
    return answer(flags, { files }, [[line]]);
  }
  const bank = await openAndWarn();
  if (id) {
    const document = bank.show(id);
    return answer(flags, document, [document.markdown.trimEnd().split("\n").map(plain)]);
  }
  const items = bank.list();
  const blocks = Object.entries(HEADINGS).map(([kind, heading]) => {
    const rows = items.filter((item) => item.kind === kind).map((item) => [plain(item.id), plain(item.title)]);
    return [style.bold(heading), ...table(rows, "  ")];
  });
  return answer(flags, { items }, blocks);
}

export function tier(flags: BankFlags & BugScope): Promise<void> {
  const found = suggestTier(flags);
  const heading = `${style.bold(found.id)}  ${found.scope}: ${found.time_budget}`;
  return answer(flags, found, [[heading, ...hang("    ", found.approach)]]);
}

export async function create(words: string[], flags: BankFlags): Promise<void> {
  const made = await scaffoldPattern(words.join(" "), { scope: scopeOf(flags) });
  await answer(flags, made, [[`Wrote ${shortPath(made.file)}. Fill it in, then run: faultpath bank check`]]);
}

export async function exportTo(folder: string, flags: BankFlags): Promise<void> {
  const files = await (await openAndWarn()).export(folder);
  await answer(flags, { files }, [[`Wrote ${files.length} files to ${plain(folder)}. README.md is the index.`]]);
}
