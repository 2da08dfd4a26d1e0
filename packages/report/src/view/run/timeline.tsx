import type { Diagnosis } from "@faultpath/pipeline";
import type { Step } from "@faultpath/trace";
import { useEffect, useMemo, useState } from "preact/hooks";
import { count, number } from "../../wording/phrases";
import { around, foldSteps, type Span } from "./fold-steps";
import { type Citation, StepRow } from "./step-row";
import { errorOf } from "./step-text";

/** A request to show a step. Each is a new object, so that the same step can be asked for twice. */
export interface Jump {
  step: number;
}

interface Props {
  steps: readonly Step[];
  diagnosis: Diagnosis;
  jump: Jump | undefined;
  goTo(step: number): void;
}

const UNFOLD = 100;

export function Timeline({ steps, diagnosis, jump, goTo }: Props) {
  const citations = useMemo(() => citationsOf(diagnosis), [diagnosis]);
  const cited = [...citations.keys()].sort((a, b) => a - b);
  const root = diagnosis.root_cause;
  const [shown, setShown] = useState(() => cited.map(around));
  const [open, setOpen] = useState(() => new Set(cited.filter((step) => citations.get(step)?.length)));
  const [focus, setFocus] = useState<Jump>();

  function reveal(span: Span, step: number) {
    setShown((spans) => [...spans, span]);
    setFocus({ step });
  }
  useEffect(() => {
    if (!jump) return;
    reveal(around(jump.step), jump.step);
    setOpen((steps) => new Set(steps).add(jump.step));
  }, [jump]);
  useEffect(() => {
    const head = focus && document.getElementById(`step-${focus.step}`);
    head?.focus({ preventScroll: true });
    head?.scrollIntoView({ block: "center" });
  }, [focus]);

  function toEvidence(direction: 1 | -1) {
    const here = Number(/^step-(\d+)$/.exec(document.activeElement?.id ?? "")?.[1] ?? jump?.step ?? 0);
    const ordered = direction === 1 ? cited : cited.toReversed();
    const step = ordered.find((step) => (step - here) * direction > 0) ?? ordered[0];
    if (step !== undefined) goTo(step);
  }
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const typing = event.target instanceof Element && event.target.matches("input, select");
      if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "n" || event.key === "p") toEvidence(event.key === "n" ? 1 : -1);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const toggle = (step: number) => setOpen((steps) => (steps.delete(step) ? new Set(steps) : new Set(steps).add(step)));
  return (
    <section class="card flush timeline">
      <div class="toolbar">
        <h2 class="label">Timeline</h2>
        {cited.length > 0 && (
          <>
            <button type="button" aria-keyshortcuts="p" onClick={() => toEvidence(-1)}>
              Previous <kbd>p</kbd>
            </button>
            <button type="button" aria-keyshortcuts="n" onClick={() => toEvidence(1)}>
              Next evidence <kbd>n</kbd>
            </button>
          </>
        )}
        <form
          onSubmit={(event) => {
            event.preventDefault();
            goTo(Number(new FormData(event.currentTarget).get("step")));
          }}
        >
          <input
            name="step"
            type="number"
            required
            min={1}
            max={steps.length}
            aria-label="Go to step"
            placeholder="Go to step"
          />
        </form>
        <Strip steps={steps} cited={cited} root={root?.step} />
      </div>
      <ol>
        {foldSteps(steps.length, shown).map((row) => {
          if ("hidden" in row) return <Fold key={`before ${row.hidden[1]}`} span={row.hidden} reveal={reveal} />;
          const step = steps[row.step - 1];
          return (
            step && (
              <StepRow
                key={row.step}
                number={row.step}
                step={step}
                next={steps[row.step]}
                citations={citations.get(row.step) ?? []}
                root={root?.step === row.step ? root.basis : undefined}
                open={open.has(row.step)}
                onToggle={() => toggle(row.step)}
              />
            )
          );
        })}
      </ol>
    </section>
  );
}

/** The quotes at each step. The root's step is there even with none. */
function citationsOf({ failures, root_cause }: Diagnosis): Map<number, Citation[]> {
  const citations = new Map<number, Citation[]>(root_cause?.step ? [[root_cause.step, []]] : []);
  for (const { id, evidence } of failures) {
    for (const { step, quote } of evidence)
      citations.set(step, [...(citations.get(step) ?? []), { failure: id, quote }]);
  }
  return citations;
}

function Fold({ span: [first, last], reveal }: { span: Span; reveal(span: Span, focus: number): void }) {
  const size = last - first + 1;
  return (
    <li class="fold">
      {count(size, "step")} folded, {number(first)} to {number(last)}
      <button type="button" class="link" onClick={() => reveal([first, Math.min(last, first + UNFOLD - 1)], first)}>
        {size > UNFOLD ? `Show the first ${UNFOLD}` : "Show them"}
      </button>
      {size > UNFOLD && (
        <button type="button" class="link" onClick={() => reveal([last - UNFOLD + 1, last], last)}>
          Show the last {UNFOLD}
        </button>
      )}
    </li>
  );
}

const STRIP_CELLS = 160;

/** The whole run at a glance: where its errors, evidence and root cause lie. */
function Strip({ steps, cited, root }: { steps: readonly Step[]; cited: readonly number[]; root?: number | null }) {
  const size = Math.min(STRIP_CELLS, steps.length);
  const cells: string[] = Array(size).fill("");
  const paint = (step: number, tone: string) => {
    cells[Math.floor(((step - 1) * size) / steps.length)] = tone;
  };
  for (const [index, step] of steps.entries()) if (errorOf(step)) paint(index + 1, "error");
  for (const step of cited) paint(step, "cited");
  if (root) paint(root, "root");
  return (
    <div class="strip" aria-hidden="true">
      {cells.map((tone, index) => (
        <span key={index} class={tone} />
      ))}
    </div>
  );
}
