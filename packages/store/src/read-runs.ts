import { sql } from "kysely";
import { indexable } from "./columns";
import type { ListedRun, RunFilter, RunQuery, StoredRun } from "./documents";
import type { Engine } from "./engines/engine";
import { unpack } from "./pack";
import { wordsOf } from "./search-words";
import type { Db } from "./tables";

/** How many runs, from the top of the order, are checked for a page while the matches of a search are counted. */
const SHORTLIST = 2000;

export async function listRuns(engine: Engine, query: RunQuery): Promise<{ total: number; runs: ListedRun[] }> {
  const { limit = 50, offset = 0, sort = "newest", search } = query;
  const order = sql.raw(sort === "risk" ? "risk desc, runs.seq desc" : "runs.seq desc");
  const all = engine.db.selectFrom("runs");
  const matching = matchingRuns(engine, query);

  // A common word takes long to look up, but then its page is nearly always near the top, and one lookup gives both.
  const shortlist = all.select("seq").orderBy(order).limit(SHORTLIST);
  const onShortlist = sql<string | null>`string_agg(cast(seq as text), ' ') filter (where seq in ${shortlist})`;
  const { total, top } = await matching
    .select([sql<number>`count(*)`.as("total"), (search ? onShortlist : sql<null>`null`).as("top")])
    .executeTakeFirstOrThrow();
  const nearTop = top?.split(" ") ?? [];
  const candidates =
    nearTop.length >= Math.min(offset + limit, total)
      ? all.where(sql<boolean>`seq in (select cast(value as bigint) from ${engine.tableOf(nearTop)})`)
      : matching;

  const page = candidates.select("seq").orderBy(order).limit(limit).offset(offset);
  const rows = await withDocuments(engine.db).where("runs.seq", "in", page).orderBy(order).execute();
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
