export interface Fence {
  language: string;
  code: string;
}

const DATA = /^(?:json\w*|ya?ml|toml|xml|html|csv|te?xt|plain(?:text)?|markdown|md|diff|output|log)$/;

/** The closed code blocks of a Markdown text. */
export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  if (!text.includes("```")) return fences;
  const opening = /(`{3,10})[ \t]{0,4}([\w+#.-]{0,40})[ \t]{0,20}\r?\n/g;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    const start = opening.lastIndex;
    const marker = open[1] ?? "";
    const close = closingFence(text, marker, start);
    if (close === -1) break;
    fences.push({ language: (open[2] ?? "").toLowerCase(), code: text.slice(start, close).trim() });
    opening.lastIndex = close + marker.length;
  }
  return fences;
}

function closingFence(text: string, marker: string, from: number): number {
  for (let at = text.indexOf(marker, from); at !== -1; at = text.indexOf(marker, at + marker.length)) {
    const startsLine = /\n[ \t]*$/.test(text.slice(Math.max(0, at - 13), at));
    if (startsLine && !/[\w`]/.test(text.charAt(at + marker.length))) return at;
  }
  return -1;
}

/** The blocks that a terminal would run: code if there is any, else whatever there is. */
export function runnable(fences: readonly Fence[]): readonly Fence[] {
  const code = fences.filter(({ language }) => language !== "" && !DATA.test(language));
  return code.length > 0 ? code : fences;
}

export function isShell({ language }: Fence): boolean {
  return /(?:^|_)(?:(?:ba|z|pw)?sh|shell|powershell|console)(?:_|$)/.test(language);
}
