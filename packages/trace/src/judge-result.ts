import type { StepError } from "./error-type";
import type { Json } from "./run";

export interface ToolResult {
  name?: string;
  args?: Json;
  text?: string;
  /** The format's own error flag. */
  failed?: boolean;
  exitCode?: number;
}

export interface ResultVerdict {
  error?: StepError;
  exitCode?: number;
}

/** Decides whether a call failed. */
export function judgeResult({ text = "", failed, exitCode }: ToolResult): ResultVerdict {
  if (!failed && !exitCode) return { exitCode };
  return { exitCode, error: { type: exitCode ? "execution" : "unknown", message: text.slice(0, 300) } };
}
