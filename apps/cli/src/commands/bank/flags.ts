import type { Command } from "commander";

export interface BankFlags {
  json?: boolean;
  user?: boolean;
}

export const USER_FLAG = ["--user", "keep it for all of your projects, not in this one"] as const;

export const scopeOf = ({ user }: BankFlags) => (user ? "user" : "project");

export const subcommand = (parent: Command, usage: string, description: string, isDefault = false): Command =>
  parent.command(usage, { isDefault }).description(description).option("--json", "print JSON");
