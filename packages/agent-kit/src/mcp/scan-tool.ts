import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Location, openBank } from "@faultpath/pattern-bank/node";
import { readGitDiff, scanDiff } from "@faultpath/pattern-bank/scan";
import { maskSecrets } from "@faultpath/trace";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { AgentKitError } from "../error";
import { foldersUp } from "../project-around";
import type { Folders } from "./folders";
import { addTool, describeProblems, limit, text, warnings } from "./tool";

export function addScanTool(server: McpServer, folders: Folders, location: Location): void {
  addTool(server, {
    name: "scan",
    title: "Scan a diff",
    description:
      "Looks for known bug patterns in changed code, before a commit, a push or a deploy. Give at most one source. With none, it scans the staged changes.",
    effect: "reads",
    input: {
      changes: z.enum(["staged", "uncommitted", "unpushed"]).optional(),
      range: text.optional().describe("Commits, such as main...HEAD"),
      diff: z.string().optional().describe("The text of a unified diff"),
      path: text.optional().describe("A file that holds a unified diff"),
      limit: limit(10),
    },
    output: {
      flagged: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          file: z.string(),
          line: z.number(),
          excerpt: z.string(),
          message: z.string(),
          quick_check: z.string(),
        }),
      ),
      total: z.number(),
      files_scanned: z.number(),
      warnings,
    },
    async run({ changes, range, diff, path, limit }) {
      if ([changes, range, diff, path].filter((source) => source !== undefined).length > 1) {
        throw new AgentKitError("Give only one of changes, range, diff and path.");
      }
      if (range?.includes(":"))
        throw new AgentKitError("A range names commits, not files. Give one such as main...HEAD.");
      const given = path === undefined ? diff : readDiff(folders.resolve(path));
      const { patterns, problems } = await openBank(location);
      const content = given ?? (await readGitDiff({ cwd: folders.root, changes: range ? { range } : changes }));
      const result = await scanDiff(content, { patterns, name: path, mask: maskSecrets });

      // The project may be one folder of a larger repository.
      const top = foldersUp(folders.root).find((folder) => existsSync(join(folder, ".git"))) ?? folders.root;
      const flagged = result.flagged.filter(({ file }) => given !== undefined || folders.allows(join(top, file)));
      return {
        ...result,
        flagged: flagged.slice(0, limit),
        total: flagged.length,
        warnings: describeProblems(problems),
      };
    },
  });
}

function readDiff(file: string): Uint8Array {
  if (statSync(file).isDirectory()) throw new AgentKitError(`${file} is a folder. Name a file that holds a diff.`);
  return readFileSync(file);
}
