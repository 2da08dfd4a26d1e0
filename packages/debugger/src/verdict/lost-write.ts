import { isDeepStrictEqual as equal } from "node:util";
import { describeFrame, type Finding, type Observation, ofKind } from "../probe/place";
import { plainData, type Snapshot, shorten } from "../session/snapshot";
import { type SeenWrite, seenWrites } from "./writes";

/** The parts of a value by their path: a record's fields, a list's items, a text's lines. */
type Parts = Map<string, unknown>;

/** A part of a target, the write that put it there, and what it held before that. */
interface Held {
  value: unknown;
  by?: SeenWrite;
  former: unknown[];
}

const ITEM = " has ";

/** Did one code path undo what another had written to the same record or file? */
export function lostWrite(observations: Observation[], cwd: string): Finding {
  const writes = seenWrites(ofKind(observations, "write"), cwd);
  if (writes.length === 0) return { verdict: "inconclusive", reason: "No write ran during this run.", shownBy: [] };

  const targets = new Set(writes.flatMap(({ target }) => target ?? []));
  const findings = [...targets].flatMap((target) => judgeTarget(writes.filter((write) => write.target === target)));
  const found = findings.find(({ verdict }) => verdict === "confirmed") ?? findings[0];
  if (found) return found;

  const writers = (some: SeenWrite[]) => new Set(some.map(({ writer }) => writer)).size;
  const unread = writes.find(({ target }) => target === undefined);
  if (unread && writers(writes) > 1) {
    const reason = `The target of the write in ${who(unread)} could not be read without running the program's code.`;
    return { verdict: "inconclusive", reason, shownBy: [unread.observation] };
  }
  const shared = [...targets].some((target) => writers(writes.filter((write) => write.target === target)) > 1);
  const count = writes.length === 1 ? "1 write" : `${writes.length} writes`;
  const how = shared ? "each kept what the other code paths had written" : "each target had only one writer";
  return { verdict: "refuted", reason: `In ${count}, ${how}.`, shownBy: [] };
}

function judgeTarget(writes: SeenWrite[]): Finding[] {
  const findings: Finding[] = [];
  const state = new Map<string, Held>();
  const initial = writes[0]?.before;
  for (const [path, value] of initial === undefined ? [] : partsOf(initial)) state.set(path, { value, former: [] });

  for (const [index, write] of writes.entries()) {
    const report = (verdict: Finding["verdict"], other: SeenWrite, what: string) => {
      const reason = `${who(other, write)} and ${who(write, other)} both write ${write.label}. ${what}`;
      findings.push({ verdict, reason, shownBy: [other.observation, write.observation] });
    };
    const rival = writes.slice(0, index).findLast(({ writer }) => writer !== write.writer);
    if (write.effect === "append") {
      const twin = writes
        .slice(0, index)
        .find((other) => other.writer !== write.writer && equal(other.data, write.data));
      if (twin && write.data !== undefined && isFromOneCause(twin, write))
        report("confirmed", twin, `Each added ${show(write.data)}.`);
    }
    if (write.data === undefined) {
      if (rival && write.effect !== "update" && write.effect !== "append") {
        report("inconclusive", rival, "The second value could not be read without running the program's code.");
      }
      state.clear();
      continue;
    }
    if (rival && rival.data === undefined && write.effect === "replace") {
      report("inconclusive", rival, "The first value could not be read without running the program's code.");
    }

    const parts = partsOf(write.effect === "append" ? asItems(write.data) : write.data);
    // A merge replaces the fields that it names, each one whole.
    const fields = Object.keys(Object(write.data));
    const isCovered = (path: string) =>
      write.effect === "merge"
        ? fields.some((field) => `${path}.`.replace(ITEM, ".").startsWith(`.${field}.`))
        : write.effect !== "append";
    for (const [path, held] of state) {
      if (!isCovered(path)) continue;
      const other = write.effect === "update" ? undefined : held.by;
      const loss = other && judgePart(path, held, parts, write);
      if (other && loss && other.writer !== write.writer) report(loss.verdict, other, loss.what);
      // One function is one writer, unless two of its calls overlapped, which the stack does not show.
      else if (other && loss?.verdict === "confirmed" && overlapMayExplain(held, parts, path)) {
        const reason = `${who(write)} wrote ${write.label} twice. ${loss.what} Check whether the two calls overlapped.`;
        findings.push({ verdict: "inconclusive", reason, shownBy: [other.observation, write.observation] });
      }
      if (!parts.has(path)) state.delete(path);
    }
    for (const [path, value] of parts) {
      const held = state.get(path);
      if (held && equal(held.value, value)) continue;
      state.set(path, { value, by: write, former: held ? [...held.former, held.value] : [] });
    }
  }
  return findings;
}

function judgePart(path: string, held: Held, parts: Parts, write: SeenWrite) {
  const [field = "", item] = path.split(ITEM);
  const name = field.slice(1) || "the value";
  const value = parts.get(path);
  const inScope = Object.values(write.observation.locals).flatMap(within);
  const knows = (wanted: unknown) => inScope.some((each) => equal(each, wanted));

  if (!parts.has(path)) {
    if (held.value === null || held.value === "") return undefined;
    const what = item === undefined && path ? `${name} = ${show(held.value)}` : show(held.value);
    // A writer that has the part in hand and leaves it out may mean to, as when it takes a job off a queue.
    const isDeliberate = item !== undefined && (knows(held.value) || isEdit(held.value, parts));
    return {
      verdict: isDeliberate ? "inconclusive" : "confirmed",
      what: `The second write dropped ${what}, which the first had written.`,
    } as const;
  }
  if (equal(value, held.value)) return undefined;
  const change = `${name} from ${show(held.value)}`;
  const stale = held.former.find((former) => !equal(former, value) && knows(former));
  if (held.former.some((former) => equal(former, value)) && !knows(held.value)) {
    return {
      verdict: typeof value === "boolean" ? "inconclusive" : "confirmed",
      what: `The second write put ${change} back to ${show(value)}.`,
    } as const;
  }
  if (typeof value === "number" && stale !== undefined && !knows(held.value)) {
    return {
      verdict: "confirmed",
      what: `The second write changed ${change} to ${show(value)}, while holding the outdated ${show(stale)}.`,
    } as const;
  }
  if (typeof value === "string" && /\s/.test(String(held.value)) && buildsOn(held.value, value) && !knows(held.value)) {
    return { verdict: "confirmed", what: `The second write cut ${change} down to ${show(value)}.` } as const;
  }
  if (knows(held.value) || buildsOn(value, held.value) || parts.size > 1) return undefined;
  return {
    verdict: "inconclusive",
    what: `The second write changed ${change} to ${show(value)}. The values do not show whether that was meant.`,
  } as const;
}

/** A field or an item that went missing from a record, as opposed to a value or a text that was simply rewritten. */
function overlapMayExplain({ by }: Held, parts: Parts, path: string): boolean {
  return typeof by?.data === "object" && !parts.has(path);
}

/** The same entry from two places in the code. Two callers of one helper may each have reason to add it. */
function isFromOneCause(a: SeenWrite, b: SeenWrite): boolean {
  const isTelling = JSON.stringify(a.data).length > 6;
  return isTelling && !equal(a.observation.stack.slice(0, 2), b.observation.stack.slice(0, 2));
}

function buildsOn(value: unknown, old: unknown): boolean {
  return old === null || (typeof value === "string" && typeof old === "string" && value.includes(old));
}

/** Whether a list still has the item under its id, with other fields changed. */
function isEdit(item: unknown, parts: Parts): boolean {
  const id = (value: unknown) => (Object(value) as { id?: unknown }).id;
  return id(item) !== undefined && [...parts.values()].some((other) => id(other) === id(item));
}

function partsOf(data: unknown, path = "", parts: Parts = new Map()): Parts {
  const items = typeof data === "string" && data.includes("\n") ? asItems(data) : data;
  if (Array.isArray(items)) {
    for (const item of items) parts.set(`${path}${ITEM}${JSON.stringify(item)}`, item);
  } else if (typeof data === "object" && data !== null) {
    for (const [key, value] of Object.entries(data)) partsOf(value, `${path}.${key}`, parts);
  } else {
    parts.set(path, data);
  }
  return parts;
}

function asItems(data: unknown): unknown[] {
  return typeof data === "string" ? data.split(/\r?\n/).filter(Boolean) : [data];
}

/** A variable's value, and for a record or a list, what it holds. The writer's own object is left out. */
function within(snapshot: Snapshot): unknown[] {
  const isPlain = /^(Object|Array|dict|list|tuple)$/.test(snapshot.type);
  const members = isPlain ? (snapshot.items ?? Object.values(snapshot.fields ?? {})) : [];
  return [plainData(snapshot), ...members.flatMap(within)];
}

/** Names a write by the innermost function that tells it from the other. */
function who({ observation: { stack } }: SeenWrite, other?: SeenWrite): string {
  return describeFrame(stack.find((frame, index) => !equal(frame, other?.observation.stack[index])) ?? stack[0]);
}

function show(value: unknown): string {
  return shorten(JSON.stringify(value));
}
