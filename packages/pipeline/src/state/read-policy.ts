import type { Policy } from "@faultpath/policy";
import { parsePolicy } from "@faultpath/policy/yaml";
import { readText } from "./files";

export interface PolicyOnDisk {
  file: string;
  /** Null if there is no file. */
  text: string | null;
  policy: Policy;
}

export async function readPolicy(file: string): Promise<PolicyOnDisk> {
  const text = await readText(file);
  return { file, text, policy: text === null ? {} : parsePolicy(text, file) };
}
