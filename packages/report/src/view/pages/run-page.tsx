import { useState } from "preact/hooks";
import { count, decimal, wasteOf } from "../../wording/phrases";
import type { Backend } from "../data/backend";
import { useLoaded } from "../data/use-loaded";
import { Progress, StatusBadge, when } from "../parts/basics";
import { CausalGraph, Cause, Hints } from "../run/cause";
import { Fixes } from "../run/fixes";
import { MarkForm } from "../run/mark-form";
import { type Jump, Timeline } from "../run/timeline";

export function RunPage({ backend, runKey }: { backend: Backend; runKey: string }) {
  const loaded = useLoaded(() => backend.run(runKey), runKey);
  const [jump, setJump] = useState<Jump>();
  if (!loaded.data) return <Progress of={loaded} />;
  const { diagnosis, run } = loaded.data;
  const about = diagnosis.run;
  const waste = wasteOf(diagnosis.waste);
  const goTo = (step: number) => setJump({ step });
  const facts = [
    about.source,
    about.format,
    about.steps > 0 && count(about.steps, "step"),
    about.tool_calls > 0 && count(about.tool_calls, "tool call"),
    about.tokens && count(about.tokens, "token"),
    waste && `${waste} wasted`,
    `risk ${decimal(diagnosis.risk)}`,
    about.started_at !== undefined && when(about.started_at),
  ];
  return (
    <>
      <div class="heading">
        <h1>{about.id}</h1>
        <StatusBadge status={diagnosis.status} />
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      <div class="run">
        <div class="findings">
          <Cause diagnosis={diagnosis} goTo={goTo} />
          <CausalGraph diagnosis={diagnosis} goTo={goTo} />
          <Fixes diagnosis={diagnosis} />
          <Hints diagnosis={diagnosis} goTo={goTo} />
          <MarkForm backend={backend} opened={loaded.data} />
        </div>
        {run ? (
          <Timeline steps={run.steps} diagnosis={diagnosis} jump={jump} goTo={goTo} />
        ) : (
          <p class="card muted">There are no steps to show: the input was telemetry or matcher output, not a trace.</p>
        )}
      </div>
    </>
  );
}
