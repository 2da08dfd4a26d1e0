import { findLastTranscript } from "@faultpath/agent-kit/transcripts";
import { UsageError } from "../../report-error";

export function lastTranscript(named: string[]): string[] {
  if (named.length > 0) throw new UsageError("--last finds the transcript itself. Give either it or a path.");
  return [findLastTranscript().file];
}
