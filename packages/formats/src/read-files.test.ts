import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { assistant, jsonLines, user } from "../test/steps";
import { readFiles } from "./read-files";

const chat = (id) => JSON.stringify({ id, messages: [user("Hi"), assistant("Hello")] });

async function read(paths, options = {}) {
  const seen = [];
  for await (const entry of readFiles(paths, options)) {
    seen.push(
      entry.type === "run"
        ? entry.run.id
        : entry.type === "skipped"
          ? `${basename(entry.file)}: ${entry.reason}`
          : entry.message,
    );
  }
  return seen;
}

it("walks a folder in order, whatever the extensions, and names what it skips", async () => {
  const folder = tempFolder({
    "b.txt": chat("b"),
    "a/deep": chat("a"),
    "c.md": "# Notes",
    "d.json": '{"id": "cut',
    "node_modules/x.json": chat("x"),
  });
  symlinkSync(folder, join(folder, "a", "loop"), "junction");
  expect(await read([folder])).toEqual([
    "a",
    "b",
    "c.md: it is not JSON",
    expect.stringMatching(/^d.json: line 1: .*cut off/),
  ]);
  await expect(read([folder], { strict: true })).rejects.toThrow(/d\.json, line 1/);
});

it("refuses a named file that is no trace, a missing one, and a folder with none", async () => {
  const folder = tempFolder({ "c.md": "# Notes" });
  await expect(read([join(folder, "c.md")])).rejects.toMatchObject({ code: "FAULTPATH_NOT_A_TRACE" });
  await expect(read([join(folder, "gone")])).rejects.toThrow(/gone: there is no such file/);
  await expect(read([folder])).rejects.toThrow(/no file in it is a trace/);
});

it("yields a run before the next has been written, and reports progress", async () => {
  const events = [];
  async function* stdin() {
    for (const id of ["a", "b"]) {
      events.push(`wrote ${id}`);
      yield Buffer.from(`${chat(id).padEnd(599)}\n`);
    }
  }
  for await (const { run } of readFiles(["-"], { stdin: stdin(), onProgress: ({ bytes }) => events.push(bytes) }))
    events.push(run.id);
  expect(events).toEqual(["wrote a", 600, "a", "wrote b", 1200, "b"]);
});

it("joins OpenHands events that are stored one to a file, within each folder", async () => {
  const says = (source) =>
    jsonLines([{ kind: "MessageEvent", source, llm_message: { content: [{ type: "text", text: "x" }] } }]);
  const folder = tempFolder({ "a/0.json": says("user"), "a/1.json": says("agent"), "b/0.json": says("user") });
  const sizes = [];
  for await (const { run } of readFiles([folder])) sizes.push(run.steps.length);
  expect(sizes).toEqual([2, 1]);
});
