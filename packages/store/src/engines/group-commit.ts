import type { Db } from "../tables";
import type { Engine } from "./engine";

interface Write {
  /** Does the work, and returns what tells the caller once it is committed. */
  run(tx: Db): Promise<() => void>;
  reject(error: unknown): void;
}

/** Lets the writes of one turn of the event loop share a transaction, and so one flush to disk. */
export function groupCommit(transaction: Engine["write"]): Engine["write"] {
  const waiting: Write[] = [];

  async function commit(writes: Write[]): Promise<void> {
    try {
      const acknowledgements = await transaction(async (tx) => {
        const done = [];
        for (const write of writes) done.push(await write.run(tx));
        return done;
      });
      for (const acknowledge of acknowledgements) acknowledge();
    } catch (error) {
      if (writes.length === 1) return writes[0]?.reject(error);
      // One bad write must not fail its neighbours.
      for (const write of writes) await commit([write]);
    }
  }

  return (work) =>
    new Promise((resolve, reject) => {
      if (waiting.length === 0) setImmediate(() => commit(waiting.splice(0)));
      const run = async (tx: Db) => {
        const result = await work(tx);
        return () => resolve(result);
      };
      waiting.push({ run, reject });
    });
}
