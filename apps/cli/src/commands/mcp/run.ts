import { serveStdio } from "@faultpath/agent-kit";
import { exitOnSignals } from "../../shared/exit-on-signals";
import { stdoutStream } from "../../shared/stdio";
import type { McpFlags } from "./declare";

export function run({ allowDebug, allowDir }: McpFlags): Promise<void> {
  exitOnSignals();
  stdoutStream();
  return serveStdio({ allowDebug, allowDirs: allowDir });
}
