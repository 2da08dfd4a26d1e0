import { type Command, InvalidArgumentError } from "commander";

export interface BankFlags {
  json?: boolean;
  user?: boolean;
}

export const USER_FLAG = ["--user", "keep it for all of your projects, not in this one"] as const;

export const scopeOf = ({ user }: BankFlags) => (user ? "user" : "project");

export const subcommand = (parent: Command, usage: string, description: string, isDefault = false): Command =>
  parent.command(usage, { isDefault }).description(description).option("--json", "print JSON");

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}
