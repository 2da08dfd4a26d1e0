import type { Atlas, Failure } from "@faultpath/atlas";
import { type CompiledSignal, compileSignal } from "./compile-signal";

export interface CompiledFailure extends Pick<Failure, "id" | "meta" | "threshold" | "confidence"> {
  signals: CompiledSignal[];
  hints: CompiledSignal[];
  guesses: CompiledSignal[];
}

const compiled = new WeakMap<Atlas, CompiledFailure[]>();

/** An atlas's failures with their rules as functions, the meta ones last. Each atlas is compiled once. */
export function compileAtlas(atlas: Atlas): CompiledFailure[] {
  let failures = compiled.get(atlas);
  if (!failures) {
    const compile = (signals: Failure["signals"]) => signals.map((signal) => compileSignal(signal, atlas));
    failures = atlas.failures
      .toSorted((a, b) => Number(a.meta) - Number(b.meta))
      .map((failure) => ({
        // Not a spread, which gives each object a shape of its own in V8, and so slows every run of a large atlas.
        id: failure.id,
        meta: failure.meta,
        threshold: failure.threshold,
        confidence: failure.confidence,
        signals: compile(failure.signals),
        hints: compile(failure.hints),
        guesses: compile(failure.guesses),
      }));
    compiled.set(atlas, failures);
  }
  return failures;
}
