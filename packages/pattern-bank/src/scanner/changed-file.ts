import type { FileDiff, Hunk } from "./parse-diff";
import { type Language, VIEWS, type View } from "./rule";
import { type LineParts, splitLines } from "./split-lines";

export interface Line {
  parts: LineParts;
  text: string;
  /** In the new file. */
  number: number;
  /** Which hunk holds it: lines of different hunks are not neighbours. */
  hunk: number;
  /** Lines that were removed and added at one place share this. Absent for context. */
  edit?: number;
}

/** A file's diff, ready for rules to read. */
export interface ChangedFile {
  path: string;
  language: Language;
  /** The added lines and their context. */
  lines: Line[];
  removed: Line[];
  /** All the added lines as one text, so that one search can rule a rule out. */
  added: Record<View, string>;
}

export function readChangedFile(diff: FileDiff, language: Language): ChangedFile {
  const lines = diff.hunks.flatMap((hunk, index) => sideOf(hunk, index, "+", language));
  const removed = diff.hunks.flatMap((hunk, index) =>
    hunk.lines.some((line) => line.startsWith("-")) ? sideOf(hunk, index, "-", language).filter(isChanged) : [],
  );
  const added = { code: "", strings: "", all: "" };
  const changed = lines.filter(isChanged);
  for (const view of VIEWS) added[view] = changed.map(({ parts }) => parts[view]).join("\n");
  return { path: diff.path, language, lines, removed, added };
}

export const isChanged = (line: Line): boolean => line.edit !== undefined;

function sideOf(hunk: Hunk, index: number, mark: "+" | "-", language: Language): Line[] {
  const texts: string[] = [];
  const edits: (number | undefined)[] = [];
  let context = 0;
  for (const line of hunk.lines) {
    if (line.startsWith(" ")) context++;
    else if (!line.startsWith(mark)) continue;
    texts.push(line.slice(1));
    edits.push(line.startsWith(mark) ? hunk.start + context : undefined);
  }
  return splitLines(texts, language, hunk.start <= 1).map((parts, at) => ({
    parts,
    text: texts[at] ?? "",
    number: hunk.start + at,
    hunk: index,
    edit: edits[at],
  }));
}
