// @faultpath/matcher
//   Examination
//   ExampleResult
//   Hint
//   MatchOptions
//   Telemetry
//   checkExamples
//   examine
//   match

interface Examination {
    findings: MatcherOutput;
    hints(): Hint[];
    guess(): Finding | undefined;
}

interface ExampleResult {
    failure_id: string;
    example: string;
    passed: boolean;
    problem?: string;
}

interface Hint {
    signal: string;
    label: string;
    weight: number;
    step?: number;
}

interface MatchOptions {
    atlas?: Atlas;
    policy?: Policy;
}

type Telemetry = Record<string, unknown>;

declare function checkExamples(atlas: Atlas): ExampleResult[];

declare function examine(input: Run | Telemetry, { atlas, policy }?: MatchOptions): Examination;

declare function match(input: Run | Telemetry, options?: MatchOptions): MatcherOutput;
