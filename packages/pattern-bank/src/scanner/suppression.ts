import type { ChangedFile, Line } from "./changed-file";

const DIRECTIVE = /faultpath-ignore(-file)?(?![\w-])((?:[\s,:]+[A-Z]+\d+\b)*)/;

/**
 * `faultpath-ignore` in a comment covers its own line, or the next one if it stands alone; `faultpath-ignore-file`
 * covers the file. Pattern ids may follow either.
 */
export function suppressionsOf({ lines }: ChangedFile): (at: number, patternId: string) => boolean {
  const wholeFile = lines.filter(({ parts }) => parts.comment.includes("faultpath-ignore-file"));
  return (at, patternId) => {
    const [above, line] = [lines[at - 1], lines[at]];
    const standsAbove = above?.hunk === line?.hunk && above?.parts.all.trim() === "";
    return [line, standsAbove ? above : undefined, ...wholeFile].some((each) => covers(each, patternId));
  };
}

function covers(line: Line | undefined, patternId: string): boolean {
  const directive = DIRECTIVE.exec(line?.parts.comment ?? "");
  if (!directive) return false;
  return directive[2]?.match(/\w+/g)?.includes(patternId) ?? true;
}
