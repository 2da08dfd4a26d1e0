import type { Store } from "@faultpath/store";

/** One label for each marked run, in the format that `faultpath eval` reads. */
export async function* labels(store: Store): AsyncGenerator<object> {
  for (const { id, mark } of await marksWithDistinctIds(store)) {
    const { verdict: _, marked_at: __, ...label } = mark;
    yield { id, ...label };
  }
}

/** The marked runs themselves, under the ids of their labels. */
export async function* labelledRuns(store: Store): AsyncGenerator<object> {
  for (const { id, key } of await marksWithDistinctIds(store)) {
    const input = (await store.getRun(key))?.input;
    if (input && "run" in input) yield { schema_version: 1, ...input.run, id };
    // Matcher output is a list, which has no place for an id.
    else if (input && !Array.isArray(input.document)) yield { id, telemetry: input.document };
  }
}

/** A label finds its run by id, so a run that shares its id with another marked one has its key added. */
async function marksWithDistinctIds(store: Store) {
  const marks = await store.listMarks();
  const uses = new Map<string, number>();
  for (const { id } of marks) uses.set(id, (uses.get(id) ?? 0) + 1);
  return marks.map((entry) => (uses.get(entry.id) === 1 ? entry : { ...entry, id: `${entry.id}@${entry.key}` }));
}
