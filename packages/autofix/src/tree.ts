export type Tree = Record<string, unknown>;

export const isTree = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function valueAt(tree: unknown, path: readonly string[]): unknown {
  return path.reduce((node, key) => (isTree(node) && Object.hasOwn(node, key) ? node[key] : undefined), tree);
}

/** A copy of the tree with one value set. */
export function withValue(tree: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return { ...(isTree(tree) ? tree : {}), [key]: withValue(valueAt(tree, [key]), rest, value) };
}

/** JSON with sorted keys, so that equal data gives equal text. */
export function canonical(value: unknown): string {
  const sorted = (tree: Tree) => Object.fromEntries(Object.entries(tree).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_key, item) => (isTree(item) ? sorted(item) : item));
}

/** Every setting of a fragment. A tool's schema is one setting, however deep it goes. */
export function settingsOf(tree: Tree, parent: string[] = []): { path: string[]; value: unknown }[] {
  return Object.entries(tree).flatMap(([key, value]) => {
    const path = [...parent, key];
    return isTree(value) && path.length < 3 ? settingsOf(value, path) : [{ path, value }];
  });
}
