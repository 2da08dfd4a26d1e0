import { limitError, MEGABYTE } from "../limits";
import type { Entry } from "../options";
import { type Chunks, decodeBytes } from "./decode-bytes";
import type { Dispatcher } from "./dispatcher";
import { NotATraceError } from "./file-problems";

/** Reads the bytes of one file, and yields entries as soon as they are ready. */
export async function* readChunks(chunks: Chunks, file: string, dispatcher: Dispatcher): AsyncGenerator<Entry> {
  const splitter = dispatcher.startFile(file);
  const decoded = await decodeBytes(chunks, file, dispatcher.limits);
  if ("text" in decoded) {
    for await (const text of decoded.text) {
      splitter.write(text);
      for (const entry of dispatcher.take()) yield entry;
      if (dispatcher.hopeless) break;
    }
    splitter.end();
  } else {
    for (const record of await decodeBinary(decoded.binary, file, dispatcher)) dispatcher.record(record);
  }
  dispatcher.endFile();
  yield* dispatcher.take();
}

async function decodeBinary(chunks: AsyncIterable<Uint8Array>, file: string, { limits, readers }: Dispatcher) {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limits.maxRecordMb * MEGABYTE) throw limitError("maxRecordMb", limits, file);
    pieces.push(chunk);
  }
  const bytes = Buffer.concat(pieces);
  for (const reader of readers) {
    const records = await reader.decode?.(bytes);
    if (records) return records;
  }
  throw new NotATraceError(file, "it is binary data in no known format");
}
