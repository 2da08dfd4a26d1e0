import { type Atlas, builtInAtlas } from "@faultpath/atlas";
import { indexAtlas } from "./atlas-index";
import type { Resolution } from "./resolution";
import { checkCount } from "./resolver-error";

export interface SummarizeOptions {
  atlas?: Atlas;
  /** How many paths to show: 2 by default. */
  topK?: number;
}

export interface Summary {
  paths: PathSummary[];
  /** How many paths were left out. */
  omitted: number;
}

export interface PathSummary {
  path: string[];
  score: number;
  /** The path with neighbours of one cluster collapsed. `cluster` is null for a failure that the atlas lacks. */
  clusters: { cluster: string | null; failures: string[] }[];
}

/** The few listed paths most worth reading: those that stood at the end, those with a conflict's winner, then by score. */
export function summarize(resolution: Resolution, { atlas = builtInAtlas, topK = 2 }: SummarizeOptions = {}): Summary {
  checkCount("topK", topK);
  const failures = new Map(resolution.failures.map((failure) => [failure.id, failure]));
  const rootScores = new Map(resolution.root_ranking.map((root) => [root.id, root.score]));
  const winners = new Set(resolution.conflicts.map((conflict) => conflict.winner));

  const paths = resolution.causal_paths
    .map((path) => {
      const root = path[0] ?? "";
      const confidence = path.reduce((sum, id) => sum + (failures.get(id)?.confidence ?? 0), 0) / path.length;
      return {
        path,
        recovered: Number(failures.get(root)?.recovered ?? false),
        hasWinner: Number(path.some((id) => winners.has(id))),
        score: Number((confidence + 0.3 * (rootScores.get(root) ?? 0) + path.length / 10).toFixed(4)),
      };
    })
    .sort((a, b) => a.recovered - b.recovered || b.hasWinner - a.hasWinner || b.score - a.score)
    .slice(0, topK)
    .map(({ path, score }) => ({ path, score, clusters: collapse(path, atlas) }));
  return { paths, omitted: (resolution.paths_capped?.total ?? resolution.causal_paths.length) - paths.length };
}

function collapse(path: string[], atlas: Atlas): PathSummary["clusters"] {
  const { failures } = indexAtlas(atlas);
  const clusters: PathSummary["clusters"] = [];
  for (const id of path) {
    const cluster = failures.get(id)?.cluster ?? null;
    const last = clusters.at(-1);
    if (cluster !== null && last?.cluster === cluster) last.failures.push(id);
    else clusters.push({ cluster, failures: [id] });
  }
  return clusters;
}
