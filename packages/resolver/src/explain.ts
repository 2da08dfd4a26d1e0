import { type Atlas, builtInAtlas, type Relation } from "@faultpath/atlas";
import type { Resolution, ResolvedFailure } from "./resolution";
import { ResolverError } from "./resolver-error";
import { summarize } from "./summarize";
import { account, labelsOf, mention, nameOf, sentence, series } from "./wording";

/** `brief`: the root cause. `standard`: what it led to, and what else was found. `verbose`: scores, signals and paths too. */
export type Detail = "brief" | "standard" | "verbose";

export interface ExplainOptions {
  atlas?: Atlas;
  detail?: Detail;
}

type Level = (resolution: Resolution, root: ResolvedFailure, atlas: Atlas) => string;

const VERBS: Record<Relation, string> = {
  predisposes: "set the stage for",
  induces: "led to",
  propagates_to: "carried through to",
};

/** The standard level gives this many effects a sentence each, and only names the rest. */
const EFFECTS_TOLD = 6;

/** Says in plain language what a resolution found. */
export function explain(resolution: Resolution, options: ExplainOptions = {}): string {
  const { atlas = builtInAtlas, detail = "standard" } = options;
  if (!Object.hasOwn(LEVELS, detail)) {
    throw new ResolverError("FAULTPATH_BAD_OPTION", `detail must be brief, standard or verbose, not "${detail}".`);
  }
  const root = resolution.failures.find((failure) => failure.id === resolution.root_ranking[0]?.id);
  return root ? LEVELS[detail](resolution, root, atlas) : "No known failure was found.";
}

const brief: Level = (_resolution, root, atlas) => sentence(`The root cause is ${account(root, atlas)}`);

const standard: Level = (resolution, root, atlas) => {
  const effects = effectsOf(root, resolution);
  const sentences = [brief(resolution, root, atlas)];
  let previous = root;
  for (const { cause, relation, effect } of effects.slice(0, EFFECTS_TOLD)) {
    const subject = cause === previous ? "that" : nameOf(cause.id, atlas);
    const also = cause === previous ? "" : "also ";
    sentences.push(sentence(`${subject} ${also}${VERBS[relation]} ${account(effect, atlas)}`));
    previous = effect;
  }
  const untold = effects.slice(EFFECTS_TOLD).map(({ effect }) => mention(effect, atlas));
  if (untold.length > 0) sentences.push(sentence(`Further effects: ${series(untold)}`));

  const explained = new Set([root, ...effects.map(({ effect }) => effect)]);
  const apart = resolution.failures.filter((failure) => !explained.has(failure));
  if (apart.length > 0) {
    const mentions = apart.map((failure) => mention(failure, atlas));
    sentences.push(sentence(`Also found, and not explained by the root cause: ${series(mentions)}`));
  }
  for (const { winner, suppressed } of resolution.conflicts) {
    const rivals = series(suppressed.map((id) => nameOf(id, atlas)));
    sentences.push(
      sentence(`${nameOf(winner, atlas)} is preferred to ${rivals}, which could explain the same symptoms`),
    );
  }
  return sentences.join(" ");
};

const verbose: Level = (resolution, root, atlas) => {
  const roots = resolution.root_ranking.map(({ id, score }) => `${nameOf(id, atlas)}: score ${score}`);
  const failures = resolution.failures.map((failure) => {
    const labels = labelsOf(failure, atlas).join("; ");
    return `${mention(failure, atlas)}, confidence ${failure.confidence}${labels && `: ${labels}`}`;
  });
  const summary = summarize(resolution, { atlas });
  const paths = summary.paths.map(({ clusters }) =>
    clusters
      .map(({ cluster, failures }) => {
        const names = failures.map((id) => nameOf(id, atlas)).join(", ");
        return cluster === null ? names : `${cluster} (${names})`;
      })
      .join(" -> "),
  );
  if (summary.omitted > 0) paths.push(`and ${roughly(summary.omitted)} more`);
  const { paths_capped: cap } = resolution;
  if (cap) paths.push(`(${cap.listed} of ${roughly(cap.total)} paths are listed; the ranking weighs them all)`);

  const section = (heading: string, lines: string[]) => [heading, ...lines].join("\n  ");
  return [
    standard(resolution, root, atlas),
    section("Roots, best first:", roots),
    section("Failures and their signals:", failures),
    section("Main paths, by cluster:", paths),
  ].join("\n\n");
};

const LEVELS: Record<Detail, Level> = { brief, standard, verbose };

const roughly = (count: number) => (Number.isSafeInteger(count) ? `${count}` : `about ${count.toExponential(1)}`);

interface Consequence {
  cause: ResolvedFailure;
  relation: Relation;
  effect: ResolvedFailure;
}

/** All that follows from a root, each failure once, depth-first and along the primary path before any other. */
function effectsOf(root: ResolvedFailure, resolution: Resolution): Consequence[] {
  const failures = new Map(resolution.failures.map((failure) => [failure.id, failure]));
  const primary = resolution.primary_path ?? [];
  const nextOnPrimary = new Map(primary.map((id, index) => [id, primary[index + 1]]));
  const outgoing = new Map<ResolvedFailure, Consequence[]>();
  for (const { from, to, relation } of resolution.causal_links) {
    const cause = failures.get(from);
    const effect = failures.get(to);
    if (!cause || !effect) continue;
    const list = outgoing.get(cause) ?? [];
    list[nextOnPrimary.get(from) === to ? "unshift" : "push"]({ cause, relation, effect });
    outgoing.set(cause, list);
  }

  const found = new Map<ResolvedFailure, Consequence>();
  const pending = outgoing.get(root)?.toReversed() ?? [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (found.has(next.effect)) continue;
    found.set(next.effect, next);
    pending.push(...(outgoing.get(next.effect)?.toReversed() ?? []));
  }
  return [...found.values()];
}
