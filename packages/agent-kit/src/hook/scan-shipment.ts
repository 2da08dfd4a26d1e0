import { hasOwnPatterns } from "@faultpath/pattern-bank/rules";
import { readGitDiff, type ScanFinding, scanDiff } from "@faultpath/pattern-bank/scan";
import { hashText, maskSecrets, stripControls } from "@faultpath/trace";
import type { HookState } from "./state";

const SHOWN = 8;
const MAX_REVIEWED = 1000;

/** Refuses a push or a deploy once for each new finding. Findings are hints, so a second try goes through. */
export async function scanShipment(
  shipment: "push" | "deploy",
  cwd: string,
  root: string,
  state: HookState,
): Promise<{ state: HookState; deny?: string }> {
  const kinds = ["unpushed", shipment === "push" ? "staged" : "uncommitted"] as const;
  const diffs = await Promise.all(kinds.map((changes) => readGitDiff({ cwd, changes }).catch(outsideGit)));
  if (diffs.every((diff) => diff === "")) return { state };
  // Only patterns of the user's own need the YAML parser and the schemas, which are slow to load.
  const bank = hasOwnPatterns({ root })
    ? await (await import("@faultpath/pattern-bank/node")).openBank({ root })
    : undefined;
  const results = await Promise.all(
    diffs.map((diff) => scanDiff(diff, { patterns: bank?.patterns, mask: maskSecrets })),
  );

  const keyOf = ({ id, file, excerpt }: ScanFinding) => hashText(`${id} ${file} ${excerpt}`);
  const found = new Map(
    results.flatMap(({ flagged }) => flagged.slice(0, MAX_REVIEWED / 2)).map((each) => [keyOf(each), each]),
  );
  const fresh = [...found].filter(([key]) => !state.reviewed.includes(key)).map(([, finding]) => finding);
  if (fresh.length === 0) return { state };

  const lines = fresh
    .slice(0, SHOWN)
    .map(
      ({ id, name, file, line, message, quick_check }) =>
        `- ${file}:${line} ${id} ${name}: ${message} Check: ${quick_check}.`,
    );
  const deny = [
    "faultpath scanned the changes that this command would ship, and found known bug patterns:",
    ...lines,
    ...(fresh.length > SHOWN ? [`- and ${fresh.length - SHOWN} more, which \`faultpath scan\` lists`] : []),
    "Check each one and fix those that are real. Then run the command again: these findings will not stop it twice.",
  ].join("\n");
  return { state: { ...state, reviewed: [...found.keys()] }, deny: maskSecrets(stripControls(deny)) };
}

function outsideGit(error: { code?: string }): string {
  if (error.code === "FAULTPATH_NOT_A_REPOSITORY") return "";
  throw error;
}
