import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { faultpath, tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

const refund = (id) => [
  { role: "assistant", tool_calls: [{ id: "c", function: { name: "issue_refund", arguments: `{"order_id":${id}}` } }] },
  { role: "tool", tool_call_id: "c", content: "sent ".repeat(1000) },
];
// Enough to fill several batches. Each diagnosis names its line, so a batch that is misplaced or miscounted shows.
const runs = Array.from({ length: 700 }, (_, id) =>
  JSON.stringify({
    id: `r${id}`,
    messages: [{ role: "user", content: `Refund ${id}.` }, ...refund(id), { role: "assistant", content: "Sent." }],
  }),
);
const withLine = (line) => [...runs.slice(0, 400), line, ...runs.slice(400)].join("\n");

it.each([
  ["whole lines", runs.join("\n")],
  ["blank lines and CRLF, gzipped", gzipSync(`${runs.join("\r\n\r\n")}\r\n`)],
  ["a broken line", withLine('{"messages": [')],
  ["a run over several lines", withLine(JSON.stringify(JSON.parse(runs[0]), null, 2))],
  ["a last line cut off", runs.join("\n").slice(0, -50)],
  ["bad telemetry", withLine('{"cache": {"hit": "perhaps"}}')],
])("gives the same output, warnings and exit code on two threads for %s", (_, content) => {
  const cwd = tempFolder({ "runs.jsonl": content });
  const args = ["diagnose", "runs.jsonl", "--json", "--atlas", repo("examples", "refund-pack"), "--jobs"];
  const alone = faultpath([...args, "1"], { cwd });
  expect(alone.stdout.match(/"root_cause":\{"id":"refund_without_lookup"/g).length).toBeGreaterThanOrEqual(400);
  expect(faultpath([...args, "2"], { cwd })).toEqual(alone);
});
