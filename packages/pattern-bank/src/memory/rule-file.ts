import { BankError } from "../bank-error";
import { refuseNewer } from "../knowledge/refuse-newer";
import type { Scope } from "./folders";
import { labelledParts, splitFrontMatter } from "./markdown-parts";

/** A correction that the user gave once, and that should hold from then on. */
export interface FeedbackRule {
  name: string;
  rule: string;
  why: string;
  how_to_apply: string;
  /** Globs, from the project's folder. With none, the rule applies to every file. */
  applies_to: string[];
  scope: Scope;
  file: string;
}

type Content = Omit<FeedbackRule, "scope" | "file">;

const labels = labelledParts("\\*\\*(Why|How to apply)(?::\\*\\*|\\*\\*:)");
const FIELDS = ["version", "name", "type", "description", "applies_to"];

export function formatRule({ name, rule, why, how_to_apply, applies_to }: Content): string {
  const globs = applies_to.length > 0 ? `applies_to: ${JSON.stringify(applies_to)}\n` : "";
  return `---
version: 1
name: ${name}
type: feedback
${globs}---

${labels.escape(rule)}

**Why:**${labels.escape(` ${why}`)}

**How to apply:**${labels.escape(` ${how_to_apply}`)}
`;
}

/** Hooks read rules on every edit, so the plain lines that `formatRule` writes are read without loading yaml. */
async function readFields(frontMatter: string): Promise<Record<string, unknown>> {
  const lines = frontMatter.trim().split("\n");
  const plain = lines.flatMap((line) => {
    const [, key, word, list] = /^(\w+): (?:(\w[\w-]*)|(\["[^"\\]*"(?:, ?"[^"\\]*")*\]))$/.exec(line) ?? [];
    return key ? [[key, word ?? JSON.parse(String(list))] as const] : [];
  });
  if (new Map(plain).size === lines.length) return Object.fromEntries(plain);

  const { parseDocument } = await import("yaml");
  const document = parseDocument(frontMatter, { schema: "failsafe" });
  const [error] = document.errors;
  if (error) throw new BankError(`${error.message.split(":\n")[0]}. Mend the front matter; a glob needs quotes`);
  try {
    return Object(document.toJS());
  } catch {
    throw new BankError("a value in its front matter starts with *. Put globs in quotes");
  }
}

export async function parseRule(text: string): Promise<Content> {
  const { frontMatter, body } = splitFrontMatter(text);
  const fields = await readFields(frontMatter);
  refuseNewer(fields.version);
  const unknown = Object.keys(fields).find((key) => !FIELDS.includes(key));
  if (unknown) throw new BankError(`"${unknown}" is no field of a rule. The fields are ${FIELDS.join(", ")}`);
  if (typeof fields.name !== "string" || !fields.name) throw new BankError('its front matter needs a "name"');
  if (fields.type !== "feedback") throw new BankError('its front matter needs "type: feedback"');
  const globs = [fields.applies_to || []].flat();
  if (!globs.every((glob): glob is string => typeof glob === "string" && glob !== "")) {
    throw new BankError('"applies_to" must be a list of globs, such as ["**/*.test.ts"]');
  }

  const parts = labels.split(body);
  const required = (name: string, what: string) => {
    const part = parts.get(name);
    if (!part) throw new BankError(`it lacks ${what}. Add it`);
    return part;
  };
  return {
    name: fields.name,
    rule: required("", "the rule itself, below the front matter"),
    why: required("why", 'a line that starts with "**Why:**"'),
    how_to_apply: required("how to apply", 'a line that starts with "**How to apply:**"'),
    applies_to: globs,
  };
}
