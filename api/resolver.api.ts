// @faultpath/resolver
//   Conflict
//   Detail
//   ExplainOptions
//   PathSummary
//   RankedRoot
//   Resolution
//   ResolveOptions
//   ResolvedFailure
//   SummarizeOptions
//   Summary
//   explain
//   parseMatcherOutput
//   resolve
//   summarize

interface Conflict {
    group: string;
    winner: string;
    suppressed: string[];
    mode: "soft";
}

type Detail = "brief" | "standard" | "verbose";

interface ExplainOptions {
    atlas?: Atlas;
    detail?: Detail;
}

interface PathSummary {
    path: string[];
    score: number;
    clusters: {
        cluster: string | null;
        failures: string[];
    }[];
}

interface RankedRoot {
    id: string;
    score: number;
}

interface Resolution {
    root_candidates: string[];
    root_ranking: RankedRoot[];
    failures: ResolvedFailure[];
    causal_links: Edge[];
    causal_paths: string[][];
    primary_path: string[] | null;
    alternative_paths: string[][];
    conflicts: Conflict[];
    evidence: {
        failure: string;
        signals: string[];
    }[];
    paths_capped?: {
        listed: number;
        total: number;
    };
}

interface ResolveOptions {
    atlas?: Atlas;
    maxPaths?: number;
}

interface ResolvedFailure extends Omit<Finding, "failure_id" | "diagnosed" | "signals"> {
    id: string;
    signals: Record<string, boolean>;
    caused_by?: string[];
}

interface SummarizeOptions {
    atlas?: Atlas;
    topK?: number;
}

interface Summary {
    paths: PathSummary[];
    omitted: number;
}

declare function explain(resolution: Resolution, options?: ExplainOptions): string;

declare function parseMatcherOutput(value: unknown): MatcherOutput;

declare function resolve(matcherOutput: MatcherOutput, options?: ResolveOptions): Resolution;

declare function summarize(resolution: Resolution, { atlas, topK }?: SummarizeOptions): Summary;
