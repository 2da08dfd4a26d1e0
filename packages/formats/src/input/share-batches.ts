import type { Batch } from "../read-batch";

/** Lets other threads read parts of a file whose lines are whole runs. */
export interface Sharing<Result> {
  /** Resolves to undefined if `readBatch` would not take the batch. The rest of the file is then read in order. */
  read(batch: Batch): Promise<Result | undefined>;
  /** How many batches may be under way at once. */
  ahead: number;
}

/** What `Sharing.read` made of a batch, in the batch's place among the entries. */
export interface SharedEntry<Result> {
  type: "shared";
  result: Result;
}

/** The text that has to be read in order, and where it starts. */
export interface Rest {
  text: AsyncIterable<string>;
  from: { line: number; record: number };
}

const BATCH_CHARACTERS = 128 * 1024;
/** A longer line is left to the ordinary reader, which knows the limits. */
const LONGEST_LINE = 32 * 1024 * 1024;

/** Cuts text into batches of lines and yields their results in order, for as long as they are accepted. */
export async function* shareBatches<Result>(
  text: AsyncIterable<string>,
  file: string,
  { read, ahead }: Sharing<Result>,
): AsyncGenerator<SharedEntry<Result>, Rest> {
  const pieces = text[Symbol.asyncIterator]();
  const pending: { batch: Batch; result: Promise<Result | undefined> }[] = [];
  let position = { line: 1, record: 1 };
  let held = "";
  let canCut = true;
  // An error in the stream is raised in its turn, after the runs that came before it.
  let failure: { error: unknown } | undefined;

  async function cut(): Promise<void> {
    try {
      for (let next = await pieces.next(); !next.done && held.length < LONGEST_LINE; next = await pieces.next()) {
        const end = held.length >= BATCH_CHARACTERS ? next.value.lastIndexOf("\n") + 1 : 0;
        if (end === 0) {
          held += next.value;
          if (held.length < LONGEST_LINE) continue;
          break;
        }
        const batch = { file, text: held + next.value.slice(0, end), ...position };
        held = next.value.slice(end);
        position = positionAfter(batch);
        pending.push({ batch, result: read(batch) });
        return;
      }
    } catch (error) {
      failure = { error };
    }
    canCut = false;
  }

  async function* rest() {
    try {
      for (const { batch } of pending) yield batch.text;
      yield held;
      if (failure) throw failure.error;
      for (let next = await pieces.next(); !next.done; next = await pieces.next()) yield next.value;
    } finally {
      await pieces.return?.();
    }
  }

  for (;;) {
    while (canCut && pending.length < ahead) await cut();
    const result = await pending[0]?.result;
    if (result === undefined) return { text: rest(), from: pending[0]?.batch ?? position };
    pending.shift();
    yield { type: "shared", result };
  }
}

function positionAfter({ text, line, record }: Batch): Rest["from"] {
  const after = { line, record };
  for (let start = 0, end = text.indexOf("\n"); end >= 0; start = end + 1, end = text.indexOf("\n", start)) {
    after.line++;
    if (text.slice(start, end).trimStart() !== "") after.record++;
  }
  return after;
}
