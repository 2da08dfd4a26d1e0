import { readdir } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { fileSystemError, writeText } from "./files";
import { fixTypeSchema } from "./history";
import type { Places } from "./places";
import { StateError } from "./state-error";
import { readJson, writeJson } from "./stored-json";

// Other tools keep their own files in patches/.
const SUFFIX = ".fix.json";

const patchFile = z.object({
  version: z.literal(1),
  fix: z.object({
    id: z.string(),
    target_failure: z.string(),
    fix_type: fixTypeSchema,
    safety: z.enum(["high", "medium", "low"]),
    summary: z.string(),
    owner: z.enum(["model", "tool", "harness", "provider", "user"]),
    advice: z.string(),
    policy: z.record(z.string(), z.unknown()).optional(),
    mode: z.enum(["proposal_only", "staged_review", "auto_apply"]),
    score: z.number(),
    arithmetic: z.string(),
    reasons: z.array(z.string()),
  }),
  /** The diagnosis that it answers. */
  explanation: z.string(),
  before: z.object({ failure_count: z.int(), root: z.string().nullable(), failures: z.array(z.string()) }),
  /** What the latest evaluation found, a sentence each. */
  findings: z.array(z.string()),
});

/** A proposed fix. It holds a fragment and no diff, so that it still applies after the policy has changed. */
export type PatchFile = z.infer<typeof patchFile>;

const fileOf = (folder: string, id: string) => join(folder, encodeURIComponent(id) + SUFFIX);

async function idsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw fileSystemError("read", folder, error);
  });
  return names
    .filter((name) => name.endsWith(SUFFIX) && !name.startsWith("."))
    .map((name) => name.slice(0, -SUFFIX.length));
}

export async function listPatchIds(places: Places): Promise<string[]> {
  return [...new Set([...(await idsIn(places.staged)), ...(await idsIn(places.proposals))])].sort();
}

/** The copy in patches/ wins, since that is the one that a reviewer sees and may amend. */
export async function readPatch(places: Places, id: string): Promise<{ patch: PatchFile; staged: boolean } | null> {
  for (const folder of [places.staged, places.proposals]) {
    const file = fileOf(folder, id);
    const patch = await readJson(file, patchFile);
    if (patch?.fix.id === id) return { patch, staged: folder === places.staged };
    if (patch) {
      const message = `${file} holds the fix ${patch.fix.id}. Make its name and its id agree, or remove it.`;
      throw new StateError("FAULTPATH_DAMAGED_STATE", message);
    }
  }
  return null;
}

export async function writePatch(places: Places, patch: PatchFile, { staged }: { staged: boolean }): Promise<void> {
  const [home, other] = staged ? [places.staged, places.proposals] : [places.proposals, places.staged];
  await writeJson(fileOf(home, patch.fix.id), patchFile.parse(patch));
  await writeText(fileOf(other, patch.fix.id), null);
}

/** The id that `wanted` is, or alone begins. */
export function completeId(wanted: string, ids: string[], what: string): string {
  const matches = ids.includes(wanted)
    ? [wanted]
    : [...new Set(ids)].filter((id) => wanted !== "" && id.startsWith(wanted));
  if (matches.length === 1 && matches[0] !== undefined) return matches[0];
  const message =
    matches.length > 1
      ? `"${wanted}" fits ${matches.join(" and ")}. Give the whole id.`
      : `There is no ${what} "${wanted}". \`faultpath patches list\` shows the ids.`;
  throw new StateError("FAULTPATH_NO_SUCH_FIX", message);
}
