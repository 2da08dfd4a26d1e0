import { type Atlas, builtInAtlas, type MatcherOutput } from "@faultpath/atlas";
import { buildActiveGraph, type Node } from "./active-graph";
import { findPrimaryPath } from "./find-primary-path";
import { listPaths } from "./list-paths";
import { parseMatcherOutput } from "./parse-matcher-output";
import { rankRoots, scoreRoots } from "./rank-roots";
import type { Resolution, ResolvedFailure } from "./resolution";
import { checkCount } from "./resolver-error";
import { settleConflicts } from "./settle-conflicts";

export interface ResolveOptions {
  atlas?: Atlas;
  /** How many paths to list at most: 100 by default. It has no effect on ranking. */
  maxPaths?: number;
}

/** Finds which of the diagnosed failures caused which, and ranks those that nothing else explains. */
export function resolve(matcherOutput: MatcherOutput, options: ResolveOptions = {}): Resolution {
  const { atlas = builtInAtlas, maxPaths = 100 } = options;
  checkCount("maxPaths", maxPaths);
  const findings = parseMatcherOutput(matcherOutput).filter((finding) => finding.diagnosed);
  if (findings.length === 0) return nothingFound();

  const graph = buildActiveGraph(findings, atlas);
  const roots = graph.nodes.filter((node) => node.causes.length === 0);
  const scored = scoreRoots(roots);
  const ranking = rankRoots(scored);
  const primary = findPrimaryPath(graph, scored);
  const primaryPath = primary?.map((node) => node.id) ?? null;
  const isPrimary = (path: string[]) =>
    path.length === primaryPath?.length && path.every((id, i) => id === primaryPath[i]);

  const total = roots.reduce((sum, root) => Math.min(sum + root.pathCount, Number.MAX_VALUE), 0);
  const capped = total > maxPaths;
  // Where some must go, the best roots' paths and the primary path stay.
  const paths = listPaths(capped ? ranking.map((root) => root.node) : roots, maxPaths);
  if (primaryPath && !paths.some(isPrimary)) paths[paths.length - 1] = [...primaryPath];

  return {
    root_candidates: roots.map((root) => root.id),
    root_ranking: ranking.map(({ node, score }) => ({ id: node.id, score })),
    failures: graph.nodes.map(toFailure),
    causal_links: graph.links,
    causal_paths: paths,
    primary_path: primaryPath,
    alternative_paths: paths.filter((path) => path.length > 1 && !isPrimary(path)),
    conflicts: settleConflicts(atlas.exclusive_groups, graph.nodes, primary ?? []),
    evidence: (primary ?? []).map(toEvidence).filter(({ signals }) => signals.length > 0),
    ...(capped && { paths_capped: { listed: paths.length, total } }),
  };
}

const CARRIED = ["step", "last_step", "recovered", "summary", "owner", "evidence", "details"] as const;

function toFailure({ id, finding, causes }: Node): ResolvedFailure {
  const failure: ResolvedFailure = { id, confidence: finding.confidence, signals: { ...finding.signals } };
  if (causes.length > 0) failure.caused_by = causes.map((cause) => cause.id);
  for (const key of CARRIED) if (finding[key] !== undefined) Object.assign(failure, { [key]: finding[key] });
  return failure;
}

function toEvidence({ id, finding: { signals = {} } }: Node) {
  return { failure: id, signals: Object.keys(signals).filter((signal) => signals[signal]) };
}

function nothingFound(): Resolution {
  return {
    root_candidates: [],
    root_ranking: [],
    failures: [],
    causal_links: [],
    causal_paths: [],
    primary_path: null,
    alternative_paths: [],
    conflicts: [],
    evidence: [],
  };
}
