export { checkSchema } from "./check-schema";
export { ERROR_TYPES, type ErrorType, isRetryable, type StepError } from "./error-type";
export { judgeResult, type ResultVerdict, type ToolResult } from "./judge-result";
export type * from "./run";
