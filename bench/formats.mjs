// What reading traces costs, as ratios within one run. Build first: pnpm exec turbo run build --filter=@faultpath/formats
// Usage: node bench/formats.mjs [MEGABYTES]    (the memory figure reads ten times as much)
import { execFileSync } from "node:child_process";
import { appendFileSync, createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { readRuns } from "../packages/formats/dist/index.js";
import { readFiles } from "../packages/formats/dist/node.js";
import { judgeResult, maskSecrets } from "../packages/trace/dist/index.js";

const jobs = {
  async parse(file) {
    for await (const line of createInterface({ input: createReadStream(file) })) JSON.parse(line);
  },
  async read(file) {
    for await (const _ of readFiles([file]));
  },
};

async function cpuMs(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const bestOfThree = async (work) => Math.min(await cpuMs(work), await cpuMs(work), await cpuMs(work));

function inFreshProcess(job, file) {
  return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), job, file], { encoding: "utf8" }));
}

function report(what, figure, baseline, unit) {
  console.log(
    `${what.padEnd(58)} ${(figure / baseline).toFixed(2).padStart(6)} times  (${figure.toFixed(0)} / ${baseline.toFixed(0)} ${unit})`,
  );
}

function corpusFile(folder, megabytes) {
  const corpus = fileURLToPath(new URL("../../shared/corpus/", import.meta.url));
  const sets = readdirSync(corpus).filter((name) => name.endsWith(".gz"));
  const all = Buffer.concat(sets.map((name) => gunzipSync(readFileSync(join(corpus, name)))));
  const file = join(folder, `${megabytes}.jsonl`);
  for (let size = 0; size < megabytes * 2 ** 20; size += all.length) appendFileSync(file, all);
  return file;
}

const turns = (steps, turn) => Array.from({ length: steps / 2 }, (_, index) => turn(index)).flat();
const longRuns = {
  "tool calls": (steps) =>
    JSON.stringify(
      turns(steps, (index) => [
        {
          role: "assistant",
          tool_calls: [{ id: `c${index}`, function: { name: "get", arguments: `{"page":${index}}` } }],
        },
        { role: "tool", tool_call_id: `c${index}`, content: index % 5 ? `row ${index}` : "Error: timed out" },
      ]),
    ),
  "commands in the text": (steps) =>
    JSON.stringify(
      turns(steps, (index) => [
        { role: "assistant", content: `\`\`\`bash\nls ${index}\n\`\`\`` },
        { role: "user", content: index % 2 ? "The command timed out after 60 s" : `exit code: 0\nfile ${index}` },
      ]),
    ),
  "a Claude Code transcript": (steps) =>
    turns(steps, (index) => [
      {
        type: "assistant",
        uuid: `a${index}`,
        message: { id: `m${index}`, content: [{ type: "tool_use", id: `c${index}`, name: "Read", input: {} }] },
      },
      {
        type: "user",
        uuid: `u${index}`,
        message: { content: [{ type: "tool_result", tool_use_id: `c${index}`, content: "ok" }] },
      },
    ])
      .map((line) => JSON.stringify(line))
      .join("\n"),
};

async function main(megabytes) {
  const folder = mkdtempSync(join(tmpdir(), "faultpath-bench-"));
  try {
    const file = corpusFile(folder, megabytes);
    const read = inFreshProcess("read", file);
    report(
      `reading ${megabytes} MB of corpus runs / JSON.parse of each line`,
      read.ms,
      inFreshProcess("parse", file).ms,
      "ms",
    );
    report(
      "peak memory on ten times as much",
      inFreshProcess("read", corpusFile(folder, megabytes * 10)).mb,
      read.mb,
      "MB",
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
  for (const [name, make] of Object.entries(longRuns)) {
    const [small, large] = [make(10_000), make(100_000)];
    report(
      `100,000 steps / 10,000: ${name}`,
      await bestOfThree(() => readRuns(large)),
      await bestOfThree(() => readRuns(small)),
      "ms",
    );
  }
  const awkward = [
    "token=",
    "password: '",
    "://a:",
    "eyJabcdefghi",
    "sk-",
    "-----BEGIN PRIVATE KEY-----",
    " ",
    '\\"',
    "a",
  ];
  const scan = (length) => () => {
    for (const piece of awkward) judgeResult({ text: maskSecrets(piece.repeat(length / piece.length)), failed: true });
  };
  report(
    "masking and judging 5 MB of awkward text / 0.5 MB",
    await cpuMs(scan(5e6)),
    await bestOfThree(scan(5e5)),
    "ms",
  );
}

const [first = "100", file] = process.argv.slice(2);
if (file) {
  const ms = await cpuMs(() => jobs[first](file));
  console.log(JSON.stringify({ ms, mb: process.resourceUsage().maxRSS / 1024 }));
} else await main(Number(first));
