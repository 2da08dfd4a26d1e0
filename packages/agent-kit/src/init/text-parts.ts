import { createHash } from "node:crypto";
import { LeftAlone, lineEndingOf, type Part } from "./part";

const commentIn = (path: string, text: string) => (/\.(toml|yaml)$/.test(path) ? `# ${text}` : `<!-- ${text} -->`);

/** A file that is faultpath's until the user edits it. Its last line holds a checksum, so any version can tell. */
export function ownFile(path: string, purpose: string, content: string): Part {
  const sealed = (body: string) => {
    const checksum = createHash("sha256").update(body).digest("hex").slice(0, 8);
    return `${body}\n${commentIn(path, `faultpath init updates and removes this file only while it is unedited (${checksum}).`)}\n`;
  };
  const checkUnedited = (text: string) => {
    const lines = text.replaceAll("\r\n", "\n").split("\n");
    if (sealed(lines.slice(0, -2).join("\n")) !== lines.join("\n"))
      throw new LeftAlone("it is your own version", false);
  };
  return {
    path,
    purpose,
    add(text) {
      if (text !== undefined) checkUnedited(text);
      return sealed(content).replaceAll("\n", lineEndingOf(text ?? ""));
    },
    remove(text) {
      checkUnedited(text);
      return undefined;
    },
  };
}

/** A marked block at the end of a file of the user's. Removing it gives back the file as it was. */
export function block(path: string, purpose: string, content: string): Part {
  const [start, end] = [commentIn(path, "faultpath:start"), commentIn(path, "faultpath:end")];
  const split = (text: string) => {
    const [from, to] = [text.indexOf(start), text.indexOf(end)];
    if (from < 0 && to < 0) return undefined;
    if (from < 0 || to < from || text.includes(start, from + 1)) {
      throw new LeftAlone(`it should have one "${start}" and then one "${end}". Mend the markers`);
    }
    return [text.slice(0, from), text.slice(to + end.length)] as const;
  };
  return {
    path,
    purpose,
    add(text = "") {
      const eol = lineEndingOf(text);
      const [before, after] = split(text) ?? [text && text + eol, eol];
      return `${before}${`${start}\n${content}${end}`.replaceAll("\n", eol)}${after}`;
    },
    remove(text) {
      const [before, after] = split(text) ?? [];
      if (before === undefined || after === undefined) return text;
      const rest = after.replace(/^\r?\n/, "");
      return (rest ? before + rest : before.replace(/\r?\n$/, "")) || undefined;
    },
  };
}
