import { matchesGlob } from "./glob";
import type { Policy, ToolSettings } from "./policy";

/** All that the policy says of one tool. Later globs win over earlier ones, and its exact name over both. */
export function toolSettings(policy: Pick<Policy, "tools">, name: string): ToolSettings {
  const entries = Object.entries(policy.tools ?? {});
  const globs = entries.filter(([key]) => key !== name && matchesGlob(key, name));
  const exact = entries.filter(([key]) => key === name);
  return Object.assign({}, ...[...globs, ...exact].map(([, settings]) => settings));
}
