export const AGENTS = ["claude-code", "codex", "gemini-cli", "cursor"] as const;

export type Agent = (typeof AGENTS)[number];
