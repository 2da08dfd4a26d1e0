import type { Step } from "@faultpath/trace";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { placeInFile } from "../../wording/phrases";
import { findQuotes } from "./find-quote";
import { errorOf, stepText } from "./step-text";

export interface Citation {
  failure: string;
  quote: string;
}

interface Props {
  number: number;
  step: Step;
  next: Step | undefined;
  citations: readonly Citation[];
  /** Set on the step where the run went wrong. */
  root: "evidence" | "guess" | undefined;
  open: boolean;
  onToggle(): void;
}

const PREVIEW = 200;
const LONGEST_TEXT = 200_000;

export function StepRow({ number, step, next, citations, root, open, onToggle }: Props) {
  const { main, parts, facts } = useMemo(() => stepText(step), [step]);
  const error = errorOf(step);
  const quotes = open ? citations.map((citation) => citation.quote) : [];
  const isCall = step.kind === "tool" || step.kind === "retrieval";
  const fitsHead = main.length <= PREVIEW && !main.includes("\n");
  const outcome = !open && (error?.message ?? (isCall && parts[0]?.text));
  const classes = ["step", citations.length > 0 && "cited", root && `root-${root}`];
  return (
    <li class={classes.filter(Boolean).join(" ")}>
      <button type="button" id={`step-${number}`} class="step-head" aria-expanded={open} onClick={onToggle}>
        <span class="number">{number}</span>
        <span class={`kind ${step.kind}`}>{step.kind}</span>
        <span class={`preview ${isCall ? "code" : ""} ${open && fitsHead ? "whole" : ""}`}>
          {marked(main.slice(0, PREVIEW), fitsHead ? quotes : [])}
          {main === "" && !error && (
            <span class="muted">{next?.kind === "tool" ? `calls ${next.name}` : "(no text)"}</span>
          )}
          {outcome && <span class={error ? "bad" : "muted"}>{`${main && " → "}${outcome.slice(0, PREVIEW)}`}</span>}
        </span>
        {root && (
          <span class={`badge ${root === "guess" ? "guess" : "solid"}`}>
            {root === "guess" ? "best guess" : "root cause"}
          </span>
        )}
      </button>
      {open && (
        <div class="step-body">
          {!fitsHead && <pre ref={showMark}>{marked(main, quotes)}</pre>}
          {parts.map(({ name, text, bad }, index) => (
            <div key={index}>
              <span class={`below ${bad ? "bad" : ""}`}>{name}</span>
              <pre ref={showMark}>{marked(text, quotes)}</pre>
            </div>
          ))}
          <p class="below">
            {[...new Set(citations.map((citation) => citation.failure))].map((failure) => (
              <span key={failure} class="chip evidence">
                {failure}
              </span>
            ))}
            {[...facts, placeInFile(step.source)].filter(Boolean).join(" · ")}
          </p>
        </div>
      )}
    </li>
  );
}

function marked(whole: string, quotes: readonly string[]): ComponentChild[] {
  const text = whole.slice(0, LONGEST_TEXT);
  const pieces: ComponentChild[] = [];
  let done = 0;
  for (const [start, end] of findQuotes(text, quotes)) {
    pieces.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return [...pieces, text.slice(done), text.length < whole.length && "\n[the rest is left out]"];
}

/** A long text scrolls in its box, and opens at the evidence. */
function showMark(box: HTMLPreElement | null) {
  if (!box) return;
  requestAnimationFrame(() => {
    const mark = box.querySelector("mark");
    if (mark && mark.offsetTop > box.clientHeight / 2) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  });
}
