export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export interface Problem extends Place {
  message: string;
}

/** Everything that is wrong with the packs that were loaded, each with its file, line and column. */
export class AtlasError extends Error {
  readonly code = "FAULTPATH_BAD_ATLAS";

  constructor(readonly problems: readonly Problem[]) {
    super(problems.map((problem) => `${formatPlace(problem)}: ${problem.message}`).join("\n"));
  }
}

export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}
