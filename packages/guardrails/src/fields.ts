export type Fields = Record<string, unknown>;

// Providers' messages and replies are read by shape, so that no SDK has to be imported.
export const fields = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};
export const list = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);
export const string = (value: unknown) => (typeof value === "string" ? value : undefined);
export const number = (value: unknown) =>
  typeof value === "number" && value >= 0 && value < Infinity ? value : undefined;

const isText = (part: Fields) => typeof part.text === "string" && !/reasoning|thinking/.test(String(part.type));

/** The text of a message's content, which is a string, one part or a list of parts. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  const parts = Array.isArray(content) ? list(content) : [fields(content)];
  return parts.flatMap((part) => (isText(part) ? [part.text] : [])).join("\n");
}

/** Content with its text replaced. Images stay, and so do the marks on parts before an addition. */
export function withText(content: unknown, text: string, type = "text"): string | Fields[] {
  if (!Array.isArray(content)) return text;
  const parts = list(content);
  const before = contentText(content);
  const part = (text: string) => ({ type: parts.find(isText)?.type ?? type, text });
  if (text === before) return parts;
  if (text.startsWith(before)) return [...parts, part(text.slice(before.length).trimStart())];
  return [part(text), ...parts.filter((other) => !isText(other))];
}
