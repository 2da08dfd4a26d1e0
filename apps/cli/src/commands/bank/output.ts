import { isAbsolute, relative } from "node:path";
import { type Bank, openBank, type Problem } from "@faultpath/pattern-bank/node";
import { createStyle, paragraphs, plain, wrap } from "@faultpath/report";
import { print, printJson, terminal, warn } from "../../shared/output";
import type { BankFlags } from "./flags";

export const style = createStyle(terminal());

export const hang = (lead: string, text: string): string[] => wrap(text, terminal().width, lead);

/** A path as short as it can be told from the working folder. */
export function shortPath(file: string): string {
  const path = relative(process.cwd(), file);
  return plain(path.startsWith("..") || isAbsolute(path) ? file : path);
}

export function warnOf(problems: readonly Problem[]): void {
  for (const { file, message } of problems) warn(`skipped ${shortPath(file)}: ${message}`);
}

export async function openAndWarn(): Promise<Bank> {
  const bank = await openBank();
  warnOf(bank.problems);
  return bank;
}

/** Prints the document with --json, and the blocks of lines without it. */
export const answer = (flags: BankFlags, document: unknown, blocks: string[][]): Promise<void> =>
  flags.json ? printJson(document) : print(paragraphs(blocks));
