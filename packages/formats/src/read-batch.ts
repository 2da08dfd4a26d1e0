import { Dispatcher } from "./input/dispatcher";
import type { Entry, ReadOptions } from "./options";
import { ReadError } from "./read-error";

/** Whole lines out of a JSON Lines file. */
export interface Batch {
  file: string;
  text: string;
  /** The number of its first line in the file, from 1. */
  line: number;
  /** One more than the number of lines before it that are not blank. */
  record: number;
}

/**
 * Reads part of a file as it would be read in its place, so that parts can go to separate threads. Returns undefined
 * unless every line is a whole run; the file must then be read in order.
 */
export function readBatch({ file, text, line, record }: Batch, options: ReadOptions = {}): Entry[] | undefined {
  const dispatcher = new Dispatcher(options);
  const splitter = dispatcher.startFile(file, { line, record });
  try {
    splitter.write(text);
    splitter.end();
  } catch (error) {
    if (dispatcher.allWhole || !(error instanceof ReadError)) throw error;
  }
  return dispatcher.allWhole ? dispatcher.take() : undefined;
}
