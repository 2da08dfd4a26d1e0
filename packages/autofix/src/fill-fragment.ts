import type { Finding } from "@faultpath/atlas";
import { isTree, settingsOf, type Tree, withValue } from "./tree";

const PLACEHOLDER = /\{([a-z][a-z0-9_]*(?:\|(?:true|false|\d+))?)\}/g;

// A detail comes from a trace, and ends up in a glob or a system prompt. So only a plain name may pass.
const PLAIN_NAME = /^(?!__proto__$)[\p{L}\p{N}_.:/@-]{1,128}$/u;

/**
 * Replaces each `{name}` with that detail. If it is missing, the setting or list item is left out, unless a fallback
 * is given as in `{name|5000}` or `{name|true}`.
 */
export function fillFragment(fragment: Tree, details: Finding["details"] = {}): { filled: Tree; missing: string[] } {
  const missing: string[] = [];

  function detail(placeholder: string): unknown {
    const [name = "", fallback] = placeholder.split("|");
    const value = Object.hasOwn(details, name) ? details[name] : undefined;
    if (value !== undefined && (typeof value !== "string" || PLAIN_NAME.test(value))) return value;
    if (fallback !== undefined) return JSON.parse(fallback);
    missing.push(name);
    return undefined;
  }
  const fillText = (text: string) => text.replace(PLACEHOLDER, (_, name: string) => String(detail(name)));
  function fillValue(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(fillValue);
    if (isTree(value)) return Object.fromEntries(Object.entries(value).map(([k, v]) => [fillText(k), fillValue(v)]));
    if (typeof value !== "string") return value;
    // A placeholder that stands alone keeps its type, so that a limit stays a number.
    return value.match(PLACEHOLDER)?.[0] === value ? detail(value.slice(1, -1)) : fillText(value);
  }
  function whole<Value>(fill: () => Value): Value[] {
    const before = missing.length;
    const value = fill();
    return missing.length === before ? [value] : [];
  }

  let filled: Tree = {};
  for (const setting of settingsOf(fragment)) {
    const [path] = whole(() => setting.path.map(fillText));
    const isList = Array.isArray(setting.value);
    const values = [setting.value].flat().flatMap((value) => whole(() => fillValue(value)));
    if (path && values.length > 0) filled = withValue(filled, path, isList ? values : values[0]) as Tree;
  }
  return { filled, missing: [...new Set(missing)] };
}
