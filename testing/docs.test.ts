// Runs the examples of every page, in order, in a scratch folder that holds a copy of fixtures/ and examples/:
// - a `js` block is run as a module, and must succeed;
// - a `yaml` block whose first line is a comment with a file's name is written to that file;
// - each `$` line of a `console` block is run, and must print the lines below it, where `...` stands for any lines.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { cliPath, tempFolder } from "./cli";
import { repo } from "./needs";

const projects = ["packages", "apps"].flatMap((top) => readdirSync(repo(top)).map((name) => join(top, name)));
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(repo("docs")).flatMap((name) => (name.endsWith(".md") ? join("docs", name) : [])),
  ...projects.map((project) => join(project, "README.md")),
].map((page) => ({ page, text: readFileSync(repo(page), "utf8") }));

const blocksOf = (text) =>
  [...text.matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)].map(([, language, code]) => ({ language, code }));

function scratchFolder() {
  const folder = tempFolder();
  for (const name of ["fixtures", "examples"]) cpSync(repo(name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, "node_modules", "@faultpath"), { recursive: true });
  for (const project of projects) {
    const { name } = JSON.parse(readFileSync(repo(project, "package.json"), "utf8"));
    symlinkSync(repo(project), join(folder, "node_modules", name), "junction");
  }
  return folder;
}

function patternOf(lines) {
  const literal = (line) => line.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(
    `^${lines.map((line) => (line.trim() === "..." ? "(?:.*\\n)*?" : `${literal(line)}\\n`)).join("")}$`,
  );
}

it.each(pages.filter(({ text }) => /^```(js|console)$/m.test(text)))(
  "the examples of $page are true",
  ({ text }) => {
    const cwd = scratchFolder();
    const env = { ...process.env, FAULTPATH_HOME: join(cwd, ".home"), NO_COLOR: "1" };
    const options = { cwd, env, encoding: "utf8", timeout: 60_000 };
    for (const { language, code } of blocksOf(text)) {
      const file = language === "yaml" && /^# ([\w./-]+\.yaml)\n/.exec(code)?.[1];
      if (file) {
        mkdirSync(dirname(join(cwd, file)), { recursive: true });
        writeFileSync(join(cwd, file), code);
      } else if (language === "js") {
        writeFileSync(join(cwd, "example.mjs"), code);
        const { status, stderr } = spawnSync(process.execPath, ["example.mjs"], options);
        expect(status, `${code}\n${stderr}`).toBe(0);
      } else if (language === "console") {
        for (const session of code.split(/^\$ /m).slice(1)) {
          const [command, ...lines] = session.trimEnd().split("\n");
          const line = command.replace(/(?<=^|\| )faultpath /g, `"${process.execPath}" "${cliPath}" `);
          const printed = spawnSync(`${line} 2>&1`, { ...options, shell: true }).stdout.trimEnd();
          const output = printed ? `${printed.replace(/ +$/gm, "")}\n` : "";
          if (!patternOf(lines).test(output)) expect.soft(output, command).toBe(`${lines.join("\n")}\n`);
        }
      }
    }
  },
  240_000,
);

it.each(pages)("the links of $page lead somewhere", ({ page, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(repo(dirname(page), target)))).toEqual([]);
});

it("lists every page in the README", () => {
  const unlisted = readdirSync(repo("docs")).filter((name) => !pages[0].text.includes(`docs/${name}`));
  expect(unlisted).toEqual([]);
});
