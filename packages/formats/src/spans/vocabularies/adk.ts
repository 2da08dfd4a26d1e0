import { asId } from "../../json";
import type { Vocabulary } from "./vocabulary";

/** What Google's Agent Development Kit writes where it has nothing to record, or may not record it. */
const BLANK = new Set<unknown>([undefined, "{}", "N/A", "<not specified>", "<not serializable>"]);

export const adk: Vocabulary = {
  format: "otel-genai",
  read({ name, attributes }) {
    const [, operation, subject] = /^(agent_run|tool_call|tool_response) \[(.+)\]$/.exec(name) ?? [];
    if (operation === "agent_run") return { kind: "agent", name: subject };
    const [request, response, args, result] = ["llm_request", "llm_response", "tool_call_args", "tool_response"].map(
      (key) => attributes[`gcp.vertex.agent.${key}`],
    );
    if ((request ?? args ?? result) === undefined) return undefined;
    const conversation_id = asId(attributes["gcp.vertex.agent.session_id"]);
    const recorded = (value: unknown) => (BLANK.has(value) ? [] : [value]);
    if (args === undefined && result === undefined) {
      return { kind: "model", conversation_id, inputs: recorded(request), outputs: recorded(response) };
    }
    // Parallel calls get one more span that merges their results, and early releases gave each result its own.
    if (name.includes("(merged") || operation === "tool_response") return { kind: "chain" };
    const hidden = BLANK.has(args) && BLANK.has(result);
    return { kind: "tool", name: subject, conversation_id, inputs: hidden ? [] : [args], outputs: recorded(result) };
  },
};
