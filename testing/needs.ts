import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

export const repo = (...parts) => join(fileURLToPath(new URL("..", import.meta.url)), ...parts);
export const shared = (...parts) => repo("..", "shared", ...parts);

/** A `describe` for tests that need something outside the repository: skipped aloud without it, failing in CI. */
export function describeWith(need, present, required = process.env.CI) {
  return (name, body) => {
    if (present) return describe(name, body);
    return describe(name, () => {
      it(`needs ${need}`, ({ skip }) => {
        if (required) throw new Error(`${need} is absent, and CI may not skip tests`);
        console.warn(`Skipped "${name}": ${need} is absent.`);
        skip();
      });
    });
  };
}

// ../shared cannot be installed, so a CI that has no copy of it says so with WITHOUT_SHARED.
export const describeWithShared = describeWith(
  "../shared",
  existsSync(shared("corpus")),
  Boolean(process.env.CI) && !process.env.WITHOUT_SHARED,
);
