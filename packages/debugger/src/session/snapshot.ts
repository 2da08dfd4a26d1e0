/** A bounded copy of a value, made inside the debugged program so that both runtimes give one shape. */
export interface Snapshot {
  type: string;
  /** The same number for the same object, throughout a session. Plain values have none. */
  ref?: number;
  value?: string | number | boolean | null;
  fields?: Record<string, Snapshot>;
  items?: Snapshot[];
  /** Part of the value was left out. */
  cut?: boolean;
  /** The expression threw, and `value` is the message. */
  thrown?: boolean;
}

export const SNAPSHOT_LIMITS = { depth: 5, members: 100, nodes: 1000, characters: 20_000 };

const PREVIEW_LENGTH = 200;

/** One short line for a person or a model to read. */
export function preview(snapshot: Snapshot): string {
  return shorten(write(snapshot));
}

export function shorten(text: string): string {
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH - 1)}…` : text;
}

export function previewAll(snapshots: Record<string, Snapshot>): Record<string, string> {
  return Object.fromEntries(Object.entries(snapshots).map(([name, snapshot]) => [name, preview(snapshot)]));
}

const TEXT_TYPES = new Set(["string", "str"]);
const PLAIN_CONTAINERS = new Set(["Object", "Array", "dict", "list"]);

export function textOf(snapshot: Snapshot | undefined): string | undefined {
  return snapshot && TEXT_TYPES.has(snapshot.type) ? String(snapshot.value) : undefined;
}

function write(snapshot: Snapshot): string {
  const { type, value, fields, items, cut, thrown } = snapshot;
  if (thrown) return `<${type}: ${value}>`;
  if (TEXT_TYPES.has(type)) return JSON.stringify(value);
  if (type === "undefined") return type;
  if (type === "NoneType") return "None";
  if (type === "bool") return value ? "True" : "False";
  const label = PLAIN_CONTAINERS.has(type) ? "" : `${type} `;
  const rest = cut ? ["…"] : [];
  if (items) return `${label}[${[...items.map(write), ...rest].join(", ")}]`;
  if (fields) {
    const members = Object.entries(fields).map(([name, field]) => `${name}: ${write(field)}`);
    return `${label}{${[...members, ...rest].join(", ")}}`;
  }
  return value === undefined ? `<${type}>` : String(value);
}

/** The value as plain data, without types or identities. */
export function plainData(snapshot: Snapshot): unknown {
  if (snapshot.items) return snapshot.items.map(plainData);
  if (snapshot.fields) {
    return Object.fromEntries(Object.entries(snapshot.fields).map(([name, field]) => [name, plainData(field)]));
  }
  return snapshot.value ?? null;
}

/** Whether the snapshot holds all of the value, so that what it lacks is really absent. */
export function isWhole(snapshot: Snapshot): boolean {
  if (snapshot.cut || snapshot.thrown) return false;
  return (snapshot.items ?? Object.values(snapshot.fields ?? {})).every(isWhole);
}
