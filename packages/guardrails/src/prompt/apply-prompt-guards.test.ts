import fc from "fast-check";
import { expect, it } from "vitest";
import { isPaired } from "../../test/scripted-model";
import { createGuard } from "..";

const prepare = (policy, messages) => createGuard(policy).startRun().prepare(messages);
const say = (role, content) => ({ role, content });
const calls = (...ids) => ({
  role: "assistant",
  content: null,
  tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "f", arguments: "{}" } })),
});
const result = (id, content = "ok") => ({ role: "tool", tool_call_id: id, content });
const repair = { guards: { history_repair: "enforced" } };

const words = fc.nat(400).map((length) => "w".repeat(length));
const histories = fc.array(fc.tuple(fc.nat(4), words), { maxLength: 12 }).map((turns) =>
  turns.flatMap(([kind, text], turn) => {
    if (kind < 2) return say(kind ? "user" : "assistant", text);
    const ids = Array.from({ length: kind - 1 }, (_, index) => `${turn}-${index}`);
    return [calls(...ids), ...ids.map((id) => result(id, text))];
  }),
);

it("leaves a sound history as it is", () => {
  fc.assert(fc.property(histories, (messages) => void expect(prepare(repair, messages)).toEqual(messages)));
});

it("repairs any history that has lost or shuffled messages, without changing its input", () => {
  const broken = histories.chain((messages) => fc.shuffledSubarray(messages));
  fc.assert(
    fc.property(broken, (messages) => {
      const before = structuredClone(messages);
      const repaired = prepare(repair, messages);
      expect(isPaired(repaired)).toBe(true);
      expect(prepare(repair, repaired)).toEqual(repaired);
      expect(messages).toEqual(before);
    }),
  );
});

it("repairs the items of the Responses API", () => {
  const call = (call_id) => ({ type: "function_call", call_id, name: "f", arguments: "{}" });
  const items = [
    { type: "reasoning" },
    say("user", "Hi"),
    { type: "reasoning" },
    call("a"),
    call("b"),
    { type: "function_call_output", call_id: "b", output: "ok" },
  ];
  expect(prepare(repair, items).map((item) => `${item.type ?? item.role} ${item.call_id ?? ""}`.trim())).toEqual([
    "user",
    "reasoning",
    "function_call a",
    "function_call b",
    "function_call_output a",
    "function_call_output b",
  ]);
});

it("trims to size, keeping the system prompt, the request and each call with its result", () => {
  fc.assert(
    fc.property(histories, (history) => {
      const [system, request] = [say("system", "Be brief."), say("user", "Now this")];
      const trimmed = prepare({ history: { max_tokens: 200 } }, [
        system,
        ...history,
        request,
        calls("z"),
        result("z", "r".repeat(5000)),
      ]);
      expect(isPaired(trimmed)).toBe(true);
      expect([trimmed[0], trimmed.at(-3), trimmed.at(-1).tool_call_id]).toEqual([system, request, "z"]);
      expect(trimmed.map(({ content }) => content ?? "").join("").length / 4).toBeLessThanOrEqual(200);
    }),
  );
});

it("drops the opening request last", () => {
  const messages = [
    say("user", "The task"),
    say("assistant", "a".repeat(400)),
    say("user", "More"),
    say("assistant", "b"),
    say("user", "Now"),
  ];
  expect(prepare({ history: { max_tokens: 50 } }, messages)).toEqual(messages.toSpliced(1, 1));
});

it("adds rules after the parts of a system message, which keep their cache marks", () => {
  const part = { type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } };
  expect(prepare({ prompt: { rules: ["Ask."] } }, [say("system", [part])])).toEqual([
    say("system", [part, { type: "text", text: "Ask." }]),
  ]);
});
