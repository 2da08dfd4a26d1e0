export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

export const numbered = (items: readonly string[]): string => items.map((item, i) => `${i + 1}. ${item}`).join("\n");

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

export const fenced = (language: string, code: string): string => `\`\`\`${language}\n${code.trimEnd()}\n\`\`\``;

/** A page with a title, opening paragraphs, and a section for each key that has text. */
export function page(title: string, lead: readonly string[], sections: Record<string, string | undefined>): string {
  const body = Object.entries(sections).flatMap(([heading, text]) => (text ? [`## ${heading}`, text] : []));
  return `${[`# ${title}`, ...lead, ...body].join("\n\n")}\n`;
}
