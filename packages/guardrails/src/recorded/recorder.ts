import type { Run } from "@faultpath/trace";

/** A run as the recorder writes it, and as `faultpath diagnose` reads it. */
export interface RecordedRun extends Run {
  schema_version: 1;
}

/** Where recorded runs go. */
export interface Recorder {
  /** Called with the whole run so far, whenever it has grown. */
  write(run: RecordedRun): void | Promise<void>;
  /** What an earlier process wrote of this run, so that the recording goes on from there. */
  read?(id: string): Promise<RecordedRun | undefined>;
}
