import { expect, it } from "vitest";
import { jsonLines, onlyRun } from "../../test/steps";

const NOISE = "/etc/profile.d/tools.sh: line 4: /bin/ps: Operation not permitted\n";
const worked = JSON.stringify({ output: `${NOISE}README.md\n`, metadata: { exit_code: 0 } });
const denied = (stderr) =>
  `failed in sandbox LinuxSeccomp with execution error: sandbox denied exec error, exit code: 1, stdout: , stderr: ${stderr}`;

const command = (call_id, script, output) =>
  [
    { type: "function_call", call_id, name: "shell", arguments: JSON.stringify({ command: ["bash", "-lc", script] }) },
    { type: "function_call_output", call_id, output },
  ].map((payload) => ({ type: "response_item", payload }));

it.each([
  ["grep TODO a.txt", "", "execution"],
  ["cat b.txt", "cat: b.txt: No such file or directory\n", "not_found"],
  ["touch /etc/x", "touch: /etc/x: Operation not permitted\n", "permission"],
  ["./run.sh", "./run.sh: line 2: /etc/x: Permission denied\n", "permission"],
])("judges `%s` by what it printed, not by what the shell prints at every start", (script, stderr, type) => {
  const run = onlyRun(jsonLines([...command("a", "ls", worked), ...command("b", script, denied(NOISE + stderr))]));
  const step = run.steps.findLast(({ kind }) => kind === "tool");
  expect([step.exit_code, step.error?.type]).toEqual([1, type]);
});
