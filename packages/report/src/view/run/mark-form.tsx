import { useState } from "preact/hooks";
import type { Backend, Judgement, Mark, OpenRun } from "../data/backend";
import { messageOf, useLoaded } from "../data/use-loaded";

interface Props {
  backend: Backend;
  opened: OpenRun;
}

export function MarkForm({ backend, opened }: Props) {
  const [mark, setMark] = useState(opened.mark);
  const [correcting, setCorrecting] = useState(false);
  const [error, setError] = useState<string>();

  async function save(judgement: Judgement | undefined) {
    try {
      setMark(judgement ? await backend.mark(opened.key, judgement) : ((await backend.unmark(opened.key)) ?? null));
      setCorrecting(false);
      setError(undefined);
    } catch (problem) {
      setError(messageOf(problem));
    }
  }

  const right = mark?.verdict === "right";
  const wrong = mark?.verdict === "wrong";
  return (
    <section class="card mark">
      <div class="row">
        <h2>Is this diagnosis right?</h2>
        <button type="button" aria-pressed={right} onClick={() => save(right ? undefined : { verdict: "right" })}>
          Right
        </button>
        <button
          type="button"
          aria-pressed={wrong}
          onClick={() => (wrong ? save(undefined) : setCorrecting(!correcting))}
        >
          Wrong
        </button>
      </div>
      {correcting && <Correction backend={backend} opened={opened} save={save} />}
      <p class={error ? "problem" : "muted"} aria-live="polite">
        {error ?? (mark && describe(mark))}
        {mark && !error && !backend.server && " Export the labels before you close this page."}
      </p>
    </section>
  );
}

function describe({ verdict, outcome, step, root_cause }: Mark): string {
  if (verdict === "right") return "Marked right.";
  const said = [
    outcome && (outcome === "ok" ? "the run went well" : "the run failed"),
    step && `the mistake is at step ${step}`,
    root_cause && `the cause is ${root_cause}`,
  ].filter(Boolean);
  return said.length > 0 ? `Marked wrong: ${said.join(", ")}.` : "Marked wrong.";
}

function Correction({ backend, opened: { diagnosis }, save }: Props & { save(judgement: Judgement): void }) {
  const isHealthy = diagnosis.status === "healthy";
  const [outcome, setOutcome] = useState<Judgement["outcome"]>(isHealthy ? "failed" : undefined);
  const failures = useLoaded(backend.atlas, "").data?.failures ?? [];
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string) => form.get(name)?.toString() || undefined;
    save({
      verdict: "wrong",
      outcome,
      step: Number(field("step")) || undefined,
      root_cause: field("cause"),
      reason: field("reason"),
    });
  }
  return (
    <form onSubmit={submit}>
      <label>
        What happened
        <select
          value={outcome ?? ""}
          onChange={(event) => setOutcome((event.currentTarget.value || undefined) as typeof outcome)}
        >
          {!isHealthy && <option value="">I cannot say</option>}
          <option value="ok">The run went well</option>
          <option value="failed">The run failed</option>
        </select>
      </label>
      {outcome !== "ok" && (
        <>
          <label>
            At step
            <input name="step" type="number" min={1} max={diagnosis.run.steps} placeholder="optional" />
          </label>
          <label>
            Because of
            <select name="cause">
              <option value="">something else</option>
              {failures.map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </select>
          </label>
        </>
      )}
      <label>
        Note
        <input name="reason" maxLength={500} placeholder="optional" />
      </label>
      <button type="submit">Save</button>
    </form>
  );
}
