import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { healthyChat, jsonLines, loopingChat } from "#testing/chat";
import { cliPath, tempFolder } from "#testing/cli";

const say = (response, content) => response.end(JSON.stringify({ choices: [{ message: { content } }] }));

/** Diagnoses with --llm against a local stand-in, whose `answer` gets the explanation and the response. */
async function reword(answer, { runs = [loopingChat("a")], flags = ["--llm", "--json"] } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, authorization: request.headers.authorization, ...body });
    answer(body.messages[0].content.split("\n\n").at(-1), response);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const env = {
    ...process.env,
    FAULTPATH_LLM_URL: `http://127.0.0.1:${server.address().port}/v1/`,
    FAULTPATH_LLM_API_KEY: "local-key",
  };
  const cwd = tempFolder({
    "runs.jsonl": jsonLines(runs),
    "prompt.txt": "In French:\n\n{{explanation}}",
    "bad.txt": "Hi",
  });
  const output = await promisify(execFile)(process.execPath, [cliPath, "diagnose", "runs.jsonl", ...flags], {
    cwd,
    env,
  });
  return { ...output, requests };
}

it("shows a faithful reply, asked for with the user's prompt, model and key", async () => {
  const flags = ["--llm", "--llm-prompt", "prompt.txt", "--llm-model", "small"];
  const { stdout, stderr, requests } = await reword((text, response) => say(response, `Voici \x1b[2J: ${text}`), {
    flags,
  });
  expect(stderr).toBe("");
  expect(requests).toMatchObject([{ url: "/v1/chat/completions", authorization: "Bearer local-key", model: "small" }]);
  expect(requests[0].messages[0].content).toMatch(/^In French:\n\nThe root cause/);
  expect(stdout).toMatch(/Explanation\n {2}Voici : The root cause/);
});

it("sends no secret and no healthy run, and nothing at all without --llm", async () => {
  const runs = [loopingChat("a", { tool: `sk-proj-${"Zq7x".repeat(10)}` }), healthyChat("b")];
  const echo = (text, response) => say(response, text);
  const { requests } = await reword(echo, { runs });
  expect(requests).toHaveLength(1);
  expect(JSON.stringify(requests)).not.toMatch(/Zq7x|Lisbon/);
  expect((await reword(echo, { flags: [] })).requests).toEqual([]);
});

it.each([
  ["a changed step", (text, response) => say(response, text.replace(/(steps?) 3/, "$1 8")), /added "step 8"/],
  ["another failure", (text, response) => say(response, `${text} Also incorrect_output.`), /added "incorrect_output"/],
  ["an empty reply", (_, response) => say(response, " "), /was empty/],
  ["an error", (_, response) => response.writeHead(500).end(), /HTTP 500/],
  ["a web page", (_, response) => response.end("<html>"), /not a chat completion/],
  ["a redirect", (_, response) => response.writeHead(307, { location: "/other" }).end(), /redirect/],
  ["a dropped connection", (_, response) => response.destroy(), /the call failed/],
])("keeps the deterministic text after %s", async (_, answer, warning) => {
  const { stdout, stderr, requests } = await reword(answer);
  expect(stderr).toMatch(warning);
  expect(requests).toHaveLength(1);
  expect(JSON.parse(stdout).explanation).toBe(requests[0].messages[0].content.split("\n\n").at(-1));
});

it("stops calling an endpoint that never answers", async () => {
  const runs = Array(6).fill(loopingChat("a"));
  const { stdout, stderr } = await reword(() => {}, { runs, flags: ["--llm", "--json", "--llm-timeout", "0.1"] });
  expect(stderr.match(/no reply in time/g)).toHaveLength(3);
  expect(stdout.trimEnd().split("\n")).toHaveLength(6);
});

it("refuses a prompt with no place for the explanation", async () => {
  await expect(reword(() => {}, { flags: ["--llm", "--llm-prompt", "bad.txt"] })).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("bad.txt: the prompt lacks {{explanation}}"),
  });
});
