const failure = (id, fields) => ({
  id,
  title: id.replaceAll("_", " "),
  confidence: 0.8,
  owner: "model",
  summary: "",
  caused_by: [],
  evidence: [],
  advice: "",
  related_patterns: [],
  ...fields,
});

/** A diagnosis that owes nothing to the atlas. Its first failure is the root cause; with none it is healthy. */
export function buildDiagnosis({ id = "a41f", failures = [], root = {}, run = {}, ...fields } = {}) {
  const found = failures.map((given) => (typeof given === "string" ? failure(given) : failure(given.id, given)));
  const [first] = found;
  return {
    schema_version: 1,
    run: { id, source: "runs/checkout.json", format: "openai-chat", steps: 14, tool_calls: 5, tool_errors: 4, ...run },
    status: first ? "failed" : "healthy",
    risk: first ? 0.9 : 0.1,
    root_cause: first
      ? {
          id: first.id,
          confidence: first.confidence,
          score: 0.85,
          owner: first.owner,
          basis: "evidence",
          step: first.step ?? null,
          agent: "assistant",
          source: { message_index: 3 },
          signature: "",
          ...root,
        }
      : null,
    failures: found,
    causal_paths: first ? [found.map((each) => each.id)] : [],
    explanation: "",
    hints: [],
    waste: { steps: 0 },
    fixes: [],
    gate: { mode: null, score: null },
    ...fields,
  };
}

/** A diagnosis with something in every field. */
export const CHECKOUT = buildDiagnosis({
  root: { signature: "search_flights: invalid_arguments" },
  failures: [
    {
      id: "invalid_tool_call",
      step: 4,
      summary: "search_flights rejected its arguments, and they were never repaired",
      evidence: [
        { step: 4, quote: 'search_flights({"date": "next friday"})' },
        { step: 5, quote: "Error: date must be YYYY-MM-DD" },
      ],
      advice: "Check arguments against the tool's schema and return the problem to the model.",
    },
    {
      id: "agent_tool_call_loop",
      step: 4,
      last_step: 11,
      related_patterns: ["P18"],
      caused_by: ["invalid_tool_call"],
      summary: "the same call and error, 4 times",
      evidence: [{ step: 11, quote: 'search_flights({"date": "next friday"})' }],
    },
    { id: "prompt_cache_miss", step: 6, recovered: true, summary: "no call read from the cache" },
    {
      id: "failed_termination",
      step: 14,
      caused_by: ["agent_tool_call_loop"],
      summary: "the run ended with no answer",
    },
  ],
  causal_paths: [["invalid_tool_call", "agent_tool_call_loop", "failed_termination"], ["prompt_cache_miss"]],
  explanation:
    "The root cause is an invalid tool call at step 4. That led to a loop, and the loop to an end with no answer.",
  hints: [{ signal: "long_reply", label: "a reply was unusually long", weight: 0.1, step: 3 }],
  waste: { steps: 11, tokens: 12_400 },
  fixes: [
    {
      id: "9c1e77b0",
      target_failure: "invalid_tool_call",
      kind: "edit",
      summary: "Check arguments before each call",
      diff: " guards:\n-  argument_check: shadow\n+  argument_check: enforced",
      mode: "proposal_only",
      score: 0.628,
      arithmetic: "0.35 × 0.88 priority + 0.3 × 0 track record + 0.2 × 0.85 root score + 0.15 × 1 safety = 0.628",
      reasons: ["The score is under the 0.65 needed for staged_review."],
    },
  ],
  gate: { mode: "proposal_only", score: 0.628 },
});

const FIXED_WORDS = new Set(["status", "basis", "owner", "kind", "mode"]);

/** The document with `text` added to every string that could come from a trace or a pack. */
export function hostile(document, text) {
  return JSON.parse(JSON.stringify(document), (key, value) =>
    typeof value === "string" && !FIXED_WORDS.has(key) ? value + text : value,
  );
}
