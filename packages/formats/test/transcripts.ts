// One script, written down as each coding agent would write it. A script is { task, turns: [{ command, output, exit }], answer }.
import { jsonLines } from "./steps";

const timestamp = "2026-03-01T10:00:00.000Z";
const withExit = ({ output, exit }) => (exit ? `Exit code ${exit}\n${output}` : output);

function claudeCode({ task, turns, answer }) {
  const records = [
    ["user", { role: "user", content: task }],
    ...turns.flatMap((turn, n) => [
      [
        "assistant",
        {
          id: `m${n}`,
          role: "assistant",
          content: [{ type: "tool_use", id: `c${n}`, name: "Bash", input: { command: turn.command } }],
        },
      ],
      [
        "user",
        {
          role: "user",
          content: [{ type: "tool_result", tool_use_id: `c${n}`, content: withExit(turn), is_error: turn.exit !== 0 }],
        },
      ],
    ]),
    [
      "assistant",
      { id: "last", role: "assistant", content: [{ type: "text", text: answer }], stop_reason: "end_turn" },
    ],
  ];
  return jsonLines(
    records.map(([type, message], n) => ({
      type,
      message,
      uuid: `u${n}`,
      parentUuid: n ? `u${n - 1}` : null,
      sessionId: "s1",
      timestamp,
    })),
  );
}

function codex({ task, turns, answer }) {
  const items = [
    { type: "message", role: "user", content: [{ type: "input_text", text: task }] },
    ...turns.flatMap(({ command, output, exit }, n) => [
      { type: "function_call", call_id: `c${n}`, name: "exec_command", arguments: JSON.stringify({ cmd: command }) },
      {
        type: "function_call_output",
        call_id: `c${n}`,
        output: `Chunk ID: 0a${n}\nWall time: 0.${n} seconds\nProcess exited with code ${exit}\nOutput:\n${output}`,
      },
    ]),
    { type: "message", role: "assistant", content: [{ type: "output_text", text: answer }] },
  ];
  return jsonLines([
    { type: "session_meta", payload: { id: "s1" } },
    ...items.map((payload) => ({ timestamp, type: "response_item", payload })),
  ]);
}

function geminiCli({ task, turns, answer }) {
  const call = ({ command, output, exit }, id) => ({
    id,
    name: "run_shell_command",
    args: { command },
    status: "success",
    result: [
      { functionResponse: { id, response: { output: `Output: ${output}\nError: (none)\nExit Code: ${exit}` } } },
    ],
  });
  const messages = [
    { id: "u", type: "user", content: task },
    ...turns.map((turn, n) => ({ id: `m${n}`, type: "gemini", content: "", toolCalls: [call(turn, `c${n}`)] })),
    { id: "last", type: "gemini", content: answer },
  ];
  return JSON.stringify({ sessionId: "s1", projectHash: "p", messages });
}

function atif({ task, turns, answer }) {
  const steps = [
    { source: "user", message: task },
    ...turns.map((turn, n) => ({
      source: "agent",
      message: "",
      tool_calls: [{ tool_call_id: `c${n}`, function_name: "bash", arguments: { command: turn.command } }],
      observation: { results: [{ source_call_id: `c${n}`, content: withExit(turn) }] },
    })),
    { source: "agent", message: answer },
  ];
  return JSON.stringify({ schema_version: "ATIF-v1.6", session_id: "s1", agent: { name: "coder" }, steps });
}

function openHandsV0({ task, turns, answer }) {
  const events = [
    { source: "user", action: "message", args: { content: task } },
    ...turns.flatMap(({ command, output, exit }, n) => {
      const tool_call_metadata = { function_name: "execute_bash", tool_call_id: `c${n}` };
      return [
        { source: "agent", action: "run", args: { command, thought: "" }, tool_call_metadata },
        {
          source: "agent",
          observation: "run",
          cause: 2 * n + 1,
          content: output,
          extras: { metadata: { exit_code: exit } },
          tool_call_metadata,
        },
      ];
    }),
    { source: "agent", action: "message", args: { content: answer } },
  ];
  return JSON.stringify(events.map((event, id) => ({ id, timestamp, ...event })));
}

function openHandsV1({ task, turns, answer }) {
  const says = (source, text) => ({ kind: "MessageEvent", source, llm_message: { content: [{ type: "text", text }] } });
  return jsonLines([
    says("user", task),
    ...turns.flatMap(({ command, output, exit }, n) => [
      {
        kind: "ActionEvent",
        source: "agent",
        tool_name: "terminal",
        tool_call_id: `c${n}`,
        action: { command },
        thought: [],
      },
      {
        kind: "ObservationEvent",
        source: "environment",
        tool_call_id: `c${n}`,
        observation: { content: [{ type: "text", text: output }], exit_code: exit },
      },
    ]),
    says("agent", answer),
  ]);
}

function fenced({ task, turns, answer }) {
  return JSON.stringify([
    { role: "user", content: task },
    ...turns.flatMap(({ command, output, exit }) => [
      { role: "assistant", content: `\`\`\`bash\n${command}\n\`\`\`` },
      { role: "user", content: `exit code: ${exit}\n${output}` },
    ]),
    { role: "assistant", content: answer },
  ]);
}

export const TRANSCRIPTS = [
  ["claude-code", claudeCode],
  ["codex", codex],
  ["gemini-cli", geminiCli],
  ["atif", atif],
  ["openhands", openHandsV0],
  ["openhands", openHandsV1],
  ["openai-chat", fenced],
];
