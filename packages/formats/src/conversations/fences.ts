export interface Fence {
  language: string;
  code: string;
}

const DATA = /^(?:json\w*|ya?ml|toml|xml|html|csv|te?xt|plain(?:text)?|markdown|md|diff|output|log)$/;

/** The closed code blocks of a Markdown text. */
export function findFences(text: string): Fence[] {
  const fences: Fence[] = [];
  const opening = /(`{3,10})[ \t]{0,4}([\w+#.-]{0,40})[ \t]{0,20}\r?\n/g;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    const closing = new RegExp(`\\n[ \\t]{0,12}${open[1]}(?![\\w\`])`, "g");
    closing.lastIndex = opening.lastIndex - 1;
    const close = closing.exec(text);
    if (!close) break;
    fences.push({ language: (open[2] ?? "").toLowerCase(), code: text.slice(opening.lastIndex, close.index).trim() });
    opening.lastIndex = closing.lastIndex;
  }
  return fences;
}

/** The blocks that a terminal would run: code if there is any, else whatever there is. */
export function runnable(fences: readonly Fence[]): readonly Fence[] {
  const code = fences.filter(({ language }) => language !== "" && !DATA.test(language));
  return code.length > 0 ? code : fences;
}

export function isShell({ language }: Fence): boolean {
  return /(?:^|_)(?:(?:ba|z|pw)?sh|shell|powershell|console)(?:_|$)/.test(language);
}
