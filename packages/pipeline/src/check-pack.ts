import type { Atlas } from "@faultpath/atlas";
import { AtlasError, loadAtlas, type Problem } from "@faultpath/atlas/packs";
import { checkExamples } from "@faultpath/matcher";
import type { Policy } from "@faultpath/policy";
import { faultsOfFragment } from "./fixing/check-fragment";
import { diagnoseInput } from "./inputs/diagnose-input";
import type { DiagnoseInput } from "./inputs/input";

export interface CheckPackOptions {
  /** Other packs that it builds on. */
  packs?: readonly string[];
  allowPackCode?: boolean;
  /** Runs on which to count how often its failures fire. It is given the atlas with the pack in it. */
  runs?: (atlas: Atlas) => Iterable<DiagnoseInput> | AsyncIterable<DiagnoseInput>;
  policy?: Policy;
}

export interface CheckedFailure {
  id: string;
  examples: { name: string; passed: boolean; problem?: string }[];
  /** Present if runs were given: on how many it fired, and the first few. */
  fired?: { count: number; runs: { id: string; source: string }[] };
}

/** The document that `atlas check --json` prints. */
export interface PackCheck {
  schema_version: 1;
  ok: boolean;
  /** What keeps the pack from loading. If there are any, nothing else was checked. */
  problems: Problem[];
  failures: CheckedFailure[];
  runs?: number;
}

const RUNS_NAMED = 3;

/** Loads a pack, runs its examples, and counts how often it fires. */
export async function checkPack(pack: string, options: CheckPackOptions = {}): Promise<PackCheck> {
  const { packs = [], allowPackCode: allowCode } = options;
  let atlas: Atlas;
  let others: Atlas;
  try {
    others = await loadAtlas({ packs: packs.filter((other) => other !== pack), allowCode });
    atlas = await loadAtlas({ packs: [...packs, pack], allowCode });
  } catch (error) {
    if (!(error instanceof AtlasError)) throw error;
    return { schema_version: 1, ok: false, problems: [...error.problems], failures: [] };
  }
  const known = new Set(others.failures.map(({ id }) => id));
  const results = checkExamples(atlas);
  const failures = atlas.failures
    .filter(({ id }) => !known.has(id))
    .map(({ id, fix }): CheckedFailure => {
      const own = results.filter((result) => result.failure_id === id);
      const examples = own.map(({ example, passed, problem }) => ({ name: example, passed, problem }));
      const faults = faultsOfFragment(fix?.policy ?? {}, { unfilled: true });
      return {
        id,
        examples: [...examples, ...faults.map((problem) => ({ name: "fix.policy", passed: false, problem }))],
      };
    });
  const ok = failures.every(({ examples }) => examples.every((example) => example.passed));
  const runs = options.runs && (await countFirings(failures, options.runs(atlas), atlas, options.policy));
  return { schema_version: 1, ok, problems: [], failures, runs };
}

async function countFirings(
  failures: readonly CheckedFailure[],
  inputs: Iterable<DiagnoseInput> | AsyncIterable<DiagnoseInput>,
  atlas: Atlas,
  policy: Policy | undefined,
): Promise<number> {
  for (const failure of failures) failure.fired = { count: 0, runs: [] };
  const tallies = new Map(failures.map(({ id, fired }) => [id, fired]));
  let total = 0;
  for await (const input of inputs) {
    total++;
    const { run, failures: found } = diagnoseInput(input, { atlas, policy });
    for (const { id } of found) {
      const tally = tallies.get(id);
      if (tally && ++tally.count <= RUNS_NAMED) tally.runs.push({ id: run.id, source: run.source });
    }
  }
  return total;
}
