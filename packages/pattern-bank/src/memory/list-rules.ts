import { relative, resolve, sep } from "node:path";
import { foldersOf, type Location, rootOf } from "./folders";
import { type Problem, readShelf } from "./read-shelf";
import { type FeedbackRule, parseRule } from "./rule-file";

async function applyingTo(path: string, rules: FeedbackRule[]): Promise<FeedbackRule[]> {
  if (rules.every((rule) => rule.applies_to.length === 0)) return rules;
  const { default: picomatch } = await import("picomatch");
  // As in .gitignore, a glob with no slash fits at any depth, and one that names a folder fits all that is in it.
  const fits = (glob: string) => {
    const bare = glob.replace(/^!/, "").replace(/\/$/, "");
    const rooted = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return rooted === "" || path === rooted || picomatch([rooted, `${rooted}/**`], { dot: true })(path);
  };
  return rules.filter(({ applies_to: globs }) => {
    const wanted = globs.filter((glob) => !glob.startsWith("!"));
    return (wanted.length === 0 || wanted.some(fits)) && !globs.some((glob) => glob.startsWith("!") && fits(glob));
  });
}

/**
 * The project's rules, then the user's; with `file`, only those that apply to it. A relative `file` starts from the
 * project's folder. A project's rule replaces a user's rule of the same name.
 */
export async function listRules({ file, ...location }: Location & { file?: string } = {}): Promise<{
  rules: FeedbackRule[];
  problems: Problem[];
}> {
  const problems: Problem[] = [];
  const rules: FeedbackRule[] = [];
  for (const { scope, folder } of foldersOf("rules", location)) {
    const read = async (text: string, file: string) => ({ ...(await parseRule(text)), scope, file });
    const taken = new Set(rules.map(({ name }) => name));
    rules.push(...(await readShelf(folder, /\.md$/i, read, problems)).filter(({ name }) => !taken.has(name)));
  }
  if (file === undefined) return { rules, problems };
  const root = rootOf(location);
  return { rules: await applyingTo(relative(root, resolve(root, file)).split(sep).join("/"), rules), problems };
}
