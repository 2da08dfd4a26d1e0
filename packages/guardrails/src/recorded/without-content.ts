import { fields, list } from "../fields";

const CONTENT = new Set(["content", "args", "raw_args", "result", "query"]);

/** A step with only its shape left: names, times, tokens, scores and the type of its error. */
export function withoutContent(step: object): object {
  const { error, documents } = fields(step);
  return {
    ...Object.fromEntries(Object.entries(step).filter(([key]) => !CONTENT.has(key))),
    ...(error !== undefined && { error: { ...fields(error), message: "" } }),
    ...(documents !== undefined && { documents: list(documents).map(({ score }) => ({ score })) }),
  };
}
