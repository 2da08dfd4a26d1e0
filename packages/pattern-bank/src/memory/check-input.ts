import type { z } from "zod";
import { BankError } from "../bank-error";

/** Checks what a caller gave, and names each field at fault. */
export function checkInput<Schema extends z.ZodType>(schema: Schema, input: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => {
      if (issue.input === undefined) return "is missing";
      return issue.code === "too_small" && issue.origin !== "number" ? "must not be empty" : undefined;
    },
  });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new BankError(`The ${what} is not valid. ${faults.join("; ")}.`);
}
