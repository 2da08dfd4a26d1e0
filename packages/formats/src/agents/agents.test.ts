import { describe, expect, it } from "vitest";
import { jsonLines, onlyRun, told } from "../../test/steps";
import { readRuns } from "../index";

describe("Claude Code", () => {
  const line = (type, uuid, message, more = {}) => ({ type, uuid, parentUuid: "p", sessionId: "s", message, ...more });
  const asks = (uuid, content, more = {}) => line("user", uuid, { role: "user", content }, more);
  const block = (uuid, id, content, more = {}) => line("assistant", uuid, { id, content: [content], ...more });
  const use = (id) => ({ type: "tool_use", id, name: "Read", input: {} });
  const result = (id) => [{ type: "tool_result", tool_use_id: id, content: "ok" }];

  it("joins the blocks of a reply, and passes over bookkeeping, repeats and injected text", () => {
    const run = onlyRun(
      jsonLines([
        { type: "summary", summary: "x" },
        asks("1", "<command-name>/clear</command-name>"),
        asks("2", [
          { type: "text", text: "<ide_opened_file>a</ide_opened_file>" },
          { type: "text", text: "Go" },
        ]),
        block("3", "m", use("a"), { usage: { input_tokens: 2, cache_read_input_tokens: 8, output_tokens: 1 } }),
        asks("4", result("a")),
        asks("4", result("a")),
        block("5", "m", use("b"), {
          stop_reason: "tool_use",
          usage: { input_tokens: 2, cache_read_input_tokens: 8, output_tokens: 30 },
        }),
        asks("6", "[Request interrupted by user]"),
      ]),
    );
    expect(run.steps.map((step) => step.kind).join(" ")).toBe("system system user model tool tool system");
    expect(run.steps[3]).toMatchObject({ finish_reason: "tool_calls", usage: { input_tokens: 10, output_tokens: 30 } });
    expect(run.steps[5].source.line).toBe(7);
    expect(run).toMatchObject({ id: "s", ending: { state: "cut_off", reason: "cancelled" } });
  });

  it("marks sub-agents, in the session's file or in their own", () => {
    const child = asks("2", "Look", { isSidechain: true, agentId: "k" });
    expect(onlyRun([asks("1", "Go"), child]).steps.map((step) => step.thread)).toEqual([undefined, "k"]);
    expect(onlyRun([child])).toMatchObject({ id: "agent-k", parent_id: "s" });
  });

  it("reads API errors, the limit of a headless run, and sessions joined in one file", () => {
    const error = { ...block("2", "m", { type: "text", text: "Prompt is too long" }), isApiErrorMessage: true };
    expect(onlyRun([asks("1", "Go"), error]).ending.error.type).toBe("context_overflow");
    expect(
      onlyRun([block("1", "m", use("a")), { type: "result", subtype: "error_max_turns", session_id: "s" }]).ending
        .reason,
    ).toBe("step_limit");
    const two = [
      asks("1", "Go"),
      asks("2", "On", { sessionId: "resumed" }),
      asks("3", "New", { sessionId: "t", parentUuid: null }),
    ];
    expect(readRuns(two).runs.map((run) => run.id)).toEqual(["resumed", "t"]);
  });
});

describe("Codex", () => {
  const item = (payload) => ({ type: "response_item", payload });
  const event = (payload) => ({ type: "event_msg", payload });
  const says = (role, text) => ({ type: "message", role, content: [{ type: "input_text", text }] });
  const call = { type: "function_call", call_id: "a", name: "shell", arguments: '{"command":["bash","-lc","make"]}' };
  const output = { type: "function_call_output", call_id: "a", output: '{"output":"boom","metadata":{"exit_code":2}}' };
  const tokens = (n) =>
    event({
      type: "token_count",
      info: { total_token_usage: { total_tokens: n }, last_token_usage: { input_tokens: n } },
    });

  it("reads the earliest rollouts, whose items are bare", () => {
    const run = onlyRun(
      jsonLines([
        { id: "s", timestamp: "2025-08-01T00:00:00Z" },
        { record_type: "state" },
        says("user", "<environment_context>x"),
        says("user", "Go"),
        call,
        output,
      ]),
    );
    expect(run).toMatchObject({
      id: "s",
      format: "codex",
      steps: [{ kind: "system" }, { kind: "user" }, {}, { result: "boom", exit_code: 2 }],
    });
  });

  it("gives each reply its tokens, whether they are counted before it or after", () => {
    const usage = (records) => onlyRun(records).steps.flatMap((step) => step.usage?.input_tokens ?? []);
    const answer = item(says("assistant", "No"));
    expect(usage([tokens(1), item(call), item(output), tokens(2), answer])).toEqual([1, 2]);
    expect(usage([item(call), tokens(1), item(output), tokens(1), answer, tokens(2)])).toEqual([1, 2]);
  });

  it("tells how the turn ended", () => {
    const ending = (...last) => onlyRun([event({ type: "task_started" }), item(call), ...last.map(event)]).ending;
    expect(ending().state).toBe("open");
    expect(ending({ type: "turn_aborted" }).reason).toBe("cancelled");
    expect(
      ending({ type: "error", message: "You've hit your usage limit." }, { type: "task_complete" }).error.type,
    ).toBe("quota");
  });

  it("reads the events of exec --json", () => {
    const command = { id: "i", type: "command_execution", command: "make" };
    const run = onlyRun([
      { type: "thread.started", thread_id: "t" },
      { type: "item.started", item: command },
      { type: "item.completed", item: { ...command, aggregated_output: "boom", exit_code: 2, status: "failed" } },
      { type: "item.completed", item: { id: "j", type: "agent_message", text: "No" } },
      { type: "turn.completed", usage: { input_tokens: 5 } },
    ]);
    expect(told(run)).toEqual(['shell({"command":"make"}) -> boom [execution]', "model: No"]);
    expect(run).toMatchObject({ id: "t", usage: { input_tokens: 5 }, ending: { state: "answered" } });
  });
});

describe("Gemini CLI", () => {
  it("takes the last version of a message that was written again", () => {
    const reply = { id: "g", type: "gemini", content: "" };
    const toolCalls = [{ id: "a", name: "ls", args: {}, status: "error", resultDisplay: "Access denied" }];
    const run = onlyRun(
      jsonLines([
        { sessionId: "s", projectHash: "p" },
        { id: "u", type: "user", content: [{ text: "Go" }] },
        reply,
        { $set: {} },
        { ...reply, toolCalls },
      ]),
    );
    expect(told(run)).toEqual(["user: Go", "model:", "ls({}) -> Access denied [permission]"]);
  });

  it("joins the pieces of a streamed reply", () => {
    const piece = (content) => ({ type: "message", role: "assistant", content, delta: true });
    const run = onlyRun([
      { type: "init", session_id: "s" },
      { type: "tool_use", tool_id: "a", tool_name: "ls", parameters: {} },
      { type: "tool_result", tool_id: "a", status: "success", output: "x" },
      piece("One "),
      piece("file"),
      { type: "result", status: "success" },
    ]);
    expect(told(run)).toEqual(["model:", "ls({}) -> x", "model: One file"]);
  });
});

it("ATIF: one look at a terminal answers a batch of commands, and an embedded sub-agent is a run", () => {
  const tool_calls = ["a", "b"].map((id) => ({ tool_call_id: id, function_name: id, arguments: {} }));
  const steps = [{ source: "agent", message: "", tool_calls, observation: { results: [{ content: "screen" }] } }];
  const { runs } = readRuns({
    schema_version: "ATIF-v1.7",
    session_id: "s",
    steps,
    subagent_trajectories: [{ trajectory_id: "k", steps }],
  });
  expect(told(runs[0])).toEqual(["model:", "a({}) -> ?", "b({}) -> screen"]);
  expect(runs[1]).toMatchObject({ id: "k", parent_id: "s" });
});

it("ATIF: a step by nobody known is reported", () => {
  expect(() => onlyRun({ schema_version: "ATIF-v1.6", steps: [{ source: "robot", message: "Hi" }] })).toThrow(
    "steps[0]",
  );
});

it("SWE-agent: a demonstration is not the task, and a run that ran out of money is cut off", () => {
  const run = onlyRun({
    history: [
      { role: "user", content: "Demo", is_demo: true },
      { role: "user", content: "Fix" },
    ],
    trajectory: [
      { thought: "Look", action: "ls\n", observation: "a.py" },
      { thought: "Exit due to cost limit", action: "", observation: "" },
    ],
    info: { exit_status: "submitted (exit_cost)" },
  });
  expect(told(run)).toEqual([
    "user: Fix",
    "model: Look",
    'ls({"command":"ls"}) -> a.py',
    "system: Exit due to cost limit",
  ]);
  expect(run.ending.reason).toBe("token_budget");
});

it("OpenHands: before function calling, actions are calls, and an evaluation states its limit", () => {
  const pair = [
    { id: 1, source: "agent", action: "run", args: { command: "ls", thought: "Look" } },
    { cause: 1, observation: "run", content: "a", extras: { exit_code: 0 } },
  ];
  const run = onlyRun({
    instance_id: "i",
    history: [pair],
    metadata: { max_iterations: 1 },
    error: "RuntimeError: Agent reached maximum iteration in headless mode.",
  });
  expect(told(run)).toEqual(["model: Look", 'run({"command":"ls"}) -> a']);
  expect(run).toMatchObject({ id: "i", limits: { max_steps: 1 }, ending: { reason: "step_limit" } });
});
