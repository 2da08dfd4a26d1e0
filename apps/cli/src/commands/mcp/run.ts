import { serveStdio } from "@faultpath/agent-kit";
import { exitOnSignals } from "../../shared/exit-on-signals";
import type { McpFlags } from "./declare";

export function run({ allowDebug, allowDir }: McpFlags): Promise<void> {
  exitOnSignals();
  return serveStdio({ allowDebug, allowDirs: allowDir });
}
