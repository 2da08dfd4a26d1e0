import { expect, it } from "vitest";
import { assistant, jsonLines, onlyRun, told, user } from "../../test/steps";

const toolSteps = (input) => told({ steps: onlyRun(input).steps.filter(({ kind }) => kind === "tool") });
const chat = (action, reply) => [user("Weather?"), assistant(`Thought: I should look.\n${action}`), user(reply)];

it.each([
  ['Action: weather\nAction Input: {"city": "Oslo"}', 'weather({"city":"Oslo"})'],
  ['Action: weather\r\nAction Input: ```json\r\n{"city": "Oslo"}\r\n```', 'weather({"city":"Oslo"})'],
  ["Action: Web Search\nAction Input: Oslo rain\nObservation: sunny, I guess", 'Web Search({"input":"Oslo rain"})'],
  ["Action 1: Search[Oslo]", 'Search({"input":"Oslo"})'],
  ["Action: weather: Oslo\nPAUSE", 'weather({"input":"Oslo"})'],
  ['Action:\n```json\n{"action": "weather", "action_input": "Oslo"}\n```', 'weather({"input":"Oslo"})'],
  ['Action:\n{"name": "weather", "arguments": {"city": "Oslo"}}', 'weather({"city":"Oslo"})'],
])("reads %j as a call", (action, call) => {
  expect(toolSteps(JSON.stringify(chat(action, "Observation: rain")))).toEqual([`${call} -> rain`]);
});

it.each([
  ["an action that nothing answers", "Action: Search[Oslo]", "Thanks, go on."],
  ["prose under the same labels", "Action: we should bring an umbrella.", "Observation: good idea"],
])("leaves %s as text", (_, action, reply) => {
  expect(toolSteps(JSON.stringify(chat(action, reply)))).toEqual([]);
});

it("reads a call once from a log of requests, and types its error", () => {
  const messages = chat("Action: Search[Oslo]", "Observation: Error: request timed out");
  const logged = (upTo, message) => ({
    request: { model: "m", messages: messages.slice(0, upTo) },
    response: { choices: [{ message }] },
  });
  expect(toolSteps(jsonLines([logged(1, messages[1]), logged(3, assistant("I could not find out."))]))).toEqual([
    'Search({"input":"Oslo"}) -> Error: request timed out [timeout]',
  ]);
});
