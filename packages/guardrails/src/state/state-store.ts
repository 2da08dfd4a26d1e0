/** Where the state of runs is kept. A row of `(id, revision, text)` in any database is enough. */
export interface StateStore {
  /** The text last saved under the id. */
  load(id: string): Promise<string | undefined>;
  /**
   * Saves durably, but only over revision `revision - 1`, where a run that was never saved is at 0.
   * Returns false if another process got there first.
   */
  save(id: string, text: string, revision: number): Promise<boolean>;
  /** Names the place of a run's state, for error messages. */
  locate?(id: string): string;
}

export class StateError extends Error {
  override readonly name = "StateError";
  readonly code = "FAULTPATH_BAD_STATE";
}
