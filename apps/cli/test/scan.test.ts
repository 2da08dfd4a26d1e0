import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { cliPath, faultpath, tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

const SUBSCRIBE = 'bus.subscribe("call", greet);\n';
const PATCH = `--- a/app.js\n+++ b/app.js\n@@ -0,0 +1 @@\n+${SUBSCRIBE}`;

function scan(cwd, ...args) {
  return faultpath(["scan", ...args], { cwd, env: { FAULTPATH_HOME: cwd, GIT_CEILING_DIRECTORIES: dirname(cwd) } });
}

const places = ({ stdout }) => JSON.parse(stdout).flagged.map(({ id, file, line }) => `${id} ${file}:${line}`);

function repository(files) {
  const cwd = tempFolder(files);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd, stdio: "pipe" });
  git("init", "--initial-branch=main");
  git("add", ".");
  return { cwd, git, write: (name, text) => writeFileSync(join(cwd, name), text) };
}

it("scans staged changes before the first commit, whatever the files are called and git is set to do", () => {
  const { cwd, git } = repository({
    "café ☕/a b.js": SUBSCRIBE,
    "logo.png": Buffer.from([0, 1, 2]),
    "-x.yml": "fallback: a\n",
  });
  git("config", "diff.noprefix", "true");
  git("config", "color.ui", "always");
  const result = scan(cwd, "--json");
  expect(result.status).toBe(1);
  expect(places(result)).toEqual(["P03 café ☕/a b.js:1", "P08 -x.yml:1"]);
  expect(JSON.parse(result.stdout).skipped).toEqual([{ file: "logo.png", reason: "binary" }]);
});

it("flags nothing for a rename, and finds unstaged edits, ranges and unpushed commits", () => {
  const { cwd, git, write } = repository({ "old.js": SUBSCRIBE });
  git("commit", "-m", "First");
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  git("mv", "old.js", "new.js");
  write("new.js", `${SUBSCRIBE}bus.subscribe("end", part);\n`);
  expect(scan(cwd)).toMatchObject({ status: 0, stdout: "Nothing flagged; 1 file scanned.\n" });
  expect(places(scan(cwd, "--uncommitted", "--json"))).toEqual(["P03 new.js:2"]);
  git("commit", "-am", "Second");
  expect(places(scan(cwd, "HEAD~1..HEAD", "--json"))).toEqual(["P03 new.js:2"]);
  expect(places(scan(cwd, "--unpushed", "--json"))).toEqual(["P03 new.js:2"]);
  expect(scan(cwd, "nowhere..HEAD")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/nowhere.*Name a range/),
  });
});

it.each([
  [[], /is not in a git repository.*--diff FILE/],
  [["--diff", "missing.patch"], /missing\.patch: there is no such file/],
  [["--diff", "app.js"], /app\.js is not a unified diff/],
])("explains %j in a folder that is no repository", (args, message) => {
  expect(scan(tempFolder({ "app.js": SUBSCRIBE }), ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

it("keeps secrets and control characters out of what it prints", () => {
  const key = `sk-${"a1B2c3D4".repeat(5)}`;
  const { stdout } = scan(
    tempFolder({ "a.patch": PATCH.replace("greet", `"${key}", "\x1b]0;title\x07"`) }),
    "--diff",
    "a.patch",
  );
  expect(stdout).toContain("app.js:1  bus.subscribe(");
  for (const hidden of [key, "\x1b", "\x07"]) expect(stdout).not.toContain(hidden);
});

it("writes SARIF from standard input", () => {
  const { status, stdout } = faultpath(["scan", "--diff", "-", "--sarif"], {
    cwd: tempFolder(),
    input: PATCH.replaceAll("app.js", "my app.js"),
  });
  const location = { physicalLocation: { artifactLocation: { uri: "my%20app.js" }, region: { startLine: 1 } } };
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { rules: [{ id: "P03" }] } },
        results: [{ ruleId: "P03", ruleIndex: 0, locations: [location] }],
      },
    ],
  });
});

const block = (language, mark) =>
  [...readFileSync(repo("docs", "scan.md"), "utf8").matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)\`\`\``, "g"))]
    .map(([, text]) => text)
    .find((text) => text.includes(mark));

it("applies the manual's own rule from a project's pattern", () => {
  const template = readFileSync(
    repo("packages", "pattern-bank", "knowledge", "guides", "pattern-template.yaml"),
    "utf8",
  );
  const cwd = tempFolder({
    ".faultpath/bank/patterns/P101.yaml": `${template}\n${block("yaml", "scanner:")}`,
    "a.patch": "--- a/jobs.py\n+++ b/jobs.py\n@@ -0,0 +1 @@\n+due = datetime.now()\n",
  });
  expect(places(scan(cwd, "--diff", "a.patch", "--json"))).toEqual(["P101 jobs.py:1"]);

  const check = () => faultpath(["bank", "check"], { cwd, env: { FAULTPATH_HOME: cwd } });
  expect(check().status).toBe(0);
  const file = join(cwd, ".faultpath", "bank", "patterns", "P101.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("unless: astimezone", "unless: utc"));
  expect(check()).toMatchObject({ status: 2, stdout: expect.stringMatching(/P101, rule naive-time: .* is flagged/) });
});

it("stops a commit as the manual's hook", () => {
  const { cwd, git, write } = repository({ "app.js": SUBSCRIBE });
  const hook = block("sh", "#!/bin/sh").replace("npx --no faultpath", `"${process.execPath}" "${cliPath}"`);
  writeFileSync(join(cwd, ".git", "hooks", "pre-commit"), hook, { mode: 0o755 });
  expect(() => git("commit", "-m", "First")).toThrow(/P03/);
  write("app.js", `// faultpath-ignore P03\n${SUBSCRIBE}`);
  expect(() => git("commit", "-am", "First")).not.toThrow();
});
