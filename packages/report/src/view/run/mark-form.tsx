import { useState } from "preact/hooks";
import type { Backend, Judgement, OpenRun } from "../data/backend";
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
  const truth = wrong && [
    mark.outcome === "ok" ? "the run went well" : "the run failed",
    mark.step && `at step ${mark.step}`,
    mark.root_cause && `of ${mark.root_cause}`,
  ];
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
        {error ?? (truth ? `Marked wrong: ${truth.filter(Boolean).join(" ")}.` : right ? "Marked right." : "")}
        {mark && !error && !backend.server && " Export the labels before you close this page."}
      </p>
    </section>
  );
}

function Correction({ backend, opened: { diagnosis }, save }: Props & { save(judgement: Judgement): void }) {
  const [outcome, setOutcome] = useState<"ok" | "failed">(diagnosis.status === "failed" ? "ok" : "failed");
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
        <select value={outcome} onChange={(event) => setOutcome(event.currentTarget.value === "ok" ? "ok" : "failed")}>
          <option value="ok">The run went well</option>
          <option value="failed">The run failed</option>
        </select>
      </label>
      {outcome === "failed" && (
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
