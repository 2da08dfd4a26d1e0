import type { DiagnosedFailure, Diagnosis } from "@faultpath/pipeline";

export interface SortedFailures {
  root: DiagnosedFailure | undefined;
  /** What the root cause led to, directly or not. */
  effects: DiagnosedFailure[];
  others: DiagnosedFailure[];
}

export function sortFailures({ root_cause, failures }: Diagnosis): SortedFailures {
  const root = failures.find((failure) => failure.id === root_cause?.id);
  const reached = new Set(root && [root.id]);
  for (const cause of reached) {
    for (const failure of failures) if (failure.caused_by.includes(cause)) reached.add(failure.id);
  }
  const rest = causesFirst(failures).filter((failure) => failure !== root);
  return {
    root,
    effects: rest.filter((failure) => reached.has(failure.id)),
    others: rest.filter((failure) => !reached.has(failure.id)),
  };
}

/** Failures come in the order in which they began, which leaves those of one step in any order. */
function causesFirst(failures: readonly DiagnosedFailure[]): DiagnosedFailure[] {
  const unplaced = new Map(failures.map((failure) => [failure.id, failure]));
  const place = (id: string): DiagnosedFailure[] => {
    const failure = unplaced.get(id);
    unplaced.delete(id);
    return failure ? [...failure.caused_by.flatMap(place), failure] : [];
  };
  return failures.flatMap(({ id }) => place(id));
}
