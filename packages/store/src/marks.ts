import { indexable } from "./columns";
import type { Mark } from "./documents";
import type { Engine } from "./engines/engine";
import type { Db } from "./tables";

export function setMark(engine: Engine, key: string, mark: Mark | null): Promise<boolean> {
  return engine.write(async (tx) => {
    const run = await tx.selectFrom("runs").select("seq").where("key", "=", indexable(key)).executeTakeFirst();
    if (!run) return false;
    if (mark === null) {
      await tx.deleteFrom("marks").where("seq", "=", run.seq).execute();
      return true;
    }
    const values = { verdict: mark.verdict, mark: JSON.stringify(mark) };
    await tx
      .insertInto("marks")
      .values({ seq: run.seq, ...values })
      .onConflict((conflict) => conflict.column("seq").doUpdateSet(values))
      .execute();
    return true;
  });
}

export async function listMarks(db: Db): Promise<{ key: string; id: string; mark: Mark }[]> {
  const rows = await db
    .selectFrom("marks")
    .innerJoin("runs", "runs.seq", "marks.seq")
    .select(["key", "run_id", "mark"])
    .orderBy("marks.seq")
    .execute();
  return rows.map(({ key, run_id, mark }) => ({ key, id: run_id, mark: JSON.parse(mark) }));
}
