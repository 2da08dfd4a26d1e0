import type { ErrorType, StepError } from "./error-type";
import type { ModelStep, PromptItem, RetrievalStep, Run, Step, ToolStep } from "./run";

type Failing = { error?: ErrorType | StepError };
type Own<T> = Partial<Omit<T, "kind" | "source" | "error" | "prompt" | "result">>;
type ModelFields = Own<ModelStep> & Failing & { prompt?: PromptItem[] };

/** One line of a scripted run. A `call` comes with the model step that makes it, whose words are `say`. */
export type ScriptedStep =
  | { system: string }
  | { user: string }
  | ({ reply: string | null } & ModelFields)
  | ({ call: string; result?: unknown; say?: string; by?: ModelFields; times?: number } & Own<ToolStep> & Failing)
  | ({ retrieve: string } & Own<RetrievalStep> & Failing);

/** Makes a `Run` from a few lines, for tests and for the examples of atlas packs. */
export function buildRun(script: readonly ScriptedStep[], fields: Partial<Omit<Run, "steps">> = {}): Run {
  const steps: Step[] = [];
  const items: PromptItem[] = [];
  let messages = 0;
  const nextSource = () => ({ message_index: messages++ });

  const addModel = ({ error, prompt, ...rest }: ModelFields): ModelStep => {
    const step: ModelStep = { kind: "model", source: nextSource(), agent: "assistant", ...rest, ...errorOf(error) };
    if (prompt) step.prompt = [[items.length, items.push(...prompt)]];
    steps.push(step);
    return step;
  };

  for (const line of script) {
    if ("system" in line) steps.push({ kind: "system", source: nextSource(), content: line.system });
    else if ("user" in line) steps.push({ kind: "user", source: nextSource(), agent: "user", content: line.user });
    else if ("reply" in line) {
      const { reply, ...rest } = line;
      addModel(reply === null ? rest : { content: reply, ...rest });
    } else if ("retrieve" in line) {
      const { retrieve: query, error, ...rest } = line;
      steps.push({ kind: "retrieval", source: nextSource(), query, documents: [], ...rest, ...errorOf(error) });
    } else if ("call" in line) {
      const { call: name, result, say = "", by, times = 1, error, ...rest } = line;
      const text = typeof result === "string" || result === undefined ? result : JSON.stringify(result);
      for (let count = 0; count < times; count++) {
        const { source, agent } = addModel({ content: say, ...by });
        const outcome = text === undefined && !error ? {} : { result: text, result_source: nextSource() };
        const args = rest.raw_args === undefined ? { args: {} } : {};
        steps.push({ kind: "tool", source, agent, name, ...args, ...outcome, ...rest, ...errorOf(error, text) });
      }
    } else throw new TypeError(`a step needs one of user, system, reply, call and retrieve: ${JSON.stringify(line)}`);
  }

  const last = steps.at(-1);
  const state = last?.kind === "model" && last.content && !last.error ? "answered" : "unknown";
  const prompts = items.length > 0 ? { prompt_items: items } : {};
  return { id: "scripted", format: "scripted", steps, ending: { state }, ...prompts, ...fields };
}

function errorOf(error: Failing["error"], message?: string): { error?: StepError } {
  if (error === undefined) return {};
  return { error: typeof error === "string" ? { type: error, message: message ?? error } : error };
}
