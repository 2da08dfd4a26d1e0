import { serveStdio } from "@faultpath/agent-kit";
import { exitOnSignals } from "../../shared/exit-on-signals";
import { endWithReader, stdoutStream } from "../../shared/stdio";
import type { McpFlags } from "./declare";

export function run({ allowDebug, allowDir }: McpFlags): Promise<void> {
  exitOnSignals();
  endWithReader();
  stdoutStream();
  return serveStdio({ allowDebug, allowDirs: allowDir });
}
