import { indexable } from "./columns";
import type { ListedRun, RunFilter, RunQuery, StoredRun } from "./documents";
import type { Engine } from "./engines/engine";
import { unpack } from "./pack";
import { wordsOf } from "./search-words";
import type { Db } from "./tables";

export async function listRuns(engine: Engine, query: RunQuery): Promise<{ total: number; runs: ListedRun[] }> {
  const { limit = 50, offset = 0, sort = "newest" } = query;
  const matching = matchingRuns(engine, query);
  const page = (sort === "risk" ? matching.orderBy("risk", "desc") : matching)
    .orderBy("seq", "desc")
    .select("seq")
    .limit(limit)
    .offset(offset);
  const listed = withDocuments(engine.db).where("runs.seq", "in", page);
  const [{ total }, rows] = await Promise.all([
    matching.select((eb) => eb.fn.countAll<number>().as("total")).executeTakeFirstOrThrow(),
    (sort === "risk" ? listed.orderBy("risk", "desc") : listed).orderBy("runs.seq", "desc").execute(),
  ]);
  const runs = rows.map(({ diagnosis, mark, ...receipt }) => ({
    ...JSON.parse(diagnosis),
    ...receipt,
    mark: JSON.parse(mark ?? "null"),
  }));
  return { total, runs };
}

export async function getRun(db: Db, key: string): Promise<StoredRun | undefined> {
  const row = await withDocuments(db).select("input").where("key", "=", indexable(key)).executeTakeFirst();
  return (
    row && {
      ...row,
      mark: JSON.parse(row.mark ?? "null"),
      diagnosis: JSON.parse(row.diagnosis),
      input: unpack(row.input),
    }
  );
}

function withDocuments(db: Db) {
  return db
    .selectFrom("runs")
    .innerJoin("documents", "documents.seq", "runs.seq")
    .leftJoin("marks", "marks.seq", "runs.seq")
    .select(["key", "received_at", "diagnosis", "mark"]);
}

export function matchingRuns({ db, runsWithWords }: Engine, filter: RunFilter) {
  const { status, rootCause, signature, format, id, search, mark, since, until } = filter;
  const words = wordsOf(search ?? "");
  let runs = db.selectFrom("runs");
  if (words.length > 0) runs = db.selectFrom(runsWithWords(words).as("runs")) as typeof runs;
  else if (search?.trim()) runs = runs.where((eb) => eb.lit(false));
  if (status?.length) runs = runs.where("status", "in", status);
  if (rootCause !== undefined) runs = runs.where("root_cause", "=", indexable(rootCause));
  if (signature !== undefined) runs = runs.where("signature", "=", indexable(signature));
  if (format !== undefined) runs = runs.where("format", "=", indexable(format));
  if (id !== undefined) runs = runs.where("run_id", "=", indexable(id));
  if (since !== undefined) runs = runs.where("at", ">=", since);
  if (until !== undefined) runs = runs.where("at", "<", until);

  const marked = db.selectFrom("marks").select("marks.seq");
  if (mark === "none") runs = runs.where("seq", "not in", marked);
  else if (mark) runs = runs.where("seq", "in", marked.where("verdict", "=", mark));
  return runs;
}
