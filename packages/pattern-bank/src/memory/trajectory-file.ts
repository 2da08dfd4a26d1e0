import { stringify } from "yaml";
import { z } from "zod";
import { BankError } from "../bank-error";
import { parseYaml } from "../knowledge/parse-yaml";
import { labelledParts, splitFrontMatter } from "./markdown-parts";
import { newTrajectorySchema, type Trajectory } from "./trajectory-schema";

type Content = Omit<Trajectory, "id" | "scope" | "file">;

const HEADINGS = { symptom: "Symptom", root_cause: "Root cause", fix: "Fix", key_insight: "Key insight" } as const;
const sections = labelledParts(`#{1,3} +(${Object.values(HEADINGS).join("|")}):?(?: |\\t)*$`);

const frontMatterSchema = newTrajectorySchema
  .pick({ domain: true, title: true, pattern: true, date: true })
  .required({ title: true })
  .extend({ version: z.literal(1).optional(), type: z.literal("trajectory").optional() });

export function formatTrajectory({ title, domain, date, pattern, ...content }: Content): string {
  const frontMatter = stringify({ version: 1, type: "trajectory", title, domain, date, pattern }, { lineWidth: 0 });
  const body = Object.entries(HEADINGS).flatMap(([key, heading]) => {
    const text = content[key as keyof typeof HEADINGS];
    return text ? [`\n## ${heading}\n\n${sections.escape(text)}\n`] : [];
  });
  return `---\n${frontMatter}---\n${body.join("")}`;
}

export function parseTrajectory(text: string): Content {
  const { frontMatter, body } = splitFrontMatter(text);
  const { version: _version, type: _type, ...fields } = parseYaml(frontMatter, frontMatterSchema);
  const parts = sections.split(body);
  const required = (heading: string) => {
    const part = parts.get(heading.toLowerCase());
    if (!part) throw new BankError(`it has no text under a "## ${heading}" heading. Add it`);
    return part;
  };
  const insight = parts.get(HEADINGS.key_insight.toLowerCase());
  return {
    ...fields,
    symptom: required(HEADINGS.symptom),
    root_cause: required(HEADINGS.root_cause),
    fix: required(HEADINGS.fix),
    ...(insight && { key_insight: insight }),
  };
}
