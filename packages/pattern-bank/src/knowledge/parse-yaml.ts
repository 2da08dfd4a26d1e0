import { isNode, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { BankError } from "../bank-error";
import { refuseNewer } from "./refuse-newer";

/** Reads YAML against a schema. An error's message starts with the line at fault; the caller adds the file. */
export function parseYaml<Schema extends z.ZodType>(source: string, schema: Schema): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const at = (offset: number) => `line ${lineCounter.linePos(offset).line}`;

  const [syntax] = document.errors;
  if (syntax) throw new BankError(`${at(syntax.pos[0])}: ${syntax.message}`);
  refuseNewer(document.get("version"));

  const result = schema.safeParse(document.toJS(), {
    error: (issue) => (issue.input === undefined ? "is missing" : undefined),
  });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    const node = document.getIn(path, true) ?? document.getIn(path.slice(0, -1), true);
    const offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
    return [at(offset), path.join("."), message].filter(Boolean).join(": ");
  });
  throw new BankError(faults.join("; "));
}
