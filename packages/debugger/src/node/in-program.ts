import { SNAPSHOT_LIMITS } from "../session/snapshot";

export const ON_UNCAUGHT = "faultpathOnUncaught";

/**
 * Evaluated once in the debugged program, before its first statement. It is text because bundlers rewrite functions.
 * It calls no getter, so looking at a value does not change it.
 */
export const PREPARE = `(() => {
  const limits = ${JSON.stringify(SNAPSHOT_LIMITS)};
  const refs = new WeakMap();
  let lastRef = 0;

  function copy(value, depth, budget) {
    budget.nodes--;
    if (value === null) return { type: "null", value };
    const kind = typeof value;
    if (kind === "undefined") return { type: kind };
    if (kind === "string") {
      return { type: kind, value: value.slice(0, limits.characters), cut: value.length > limits.characters };
    }
    if (kind === "boolean" || Number.isFinite(value)) return { type: kind, value };
    if (kind !== "object" && kind !== "function") return { type: kind, value: String(value) };

    if (!refs.has(value)) refs.set(value, ++lastRef);
    const ref = refs.get(value);
    if (kind === "function") return { type: kind, ref, value: "<function " + (value.name || "anonymous") + ">" };
    const type = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
    if (value instanceof Date) return { type, ref, value: value.toJSON() };
    if (value instanceof Error || value instanceof RegExp || value instanceof URL) return { type, ref, value: String(value) };
    if (Buffer.isBuffer(value)) {
      return { type, ref, value: value.toString("utf8", 0, limits.characters), cut: value.length > limits.characters };
    }

    const room = depth < limits.depth && budget.nodes > 0 ? limits.members : 0;
    const listed = Array.isArray(value) || value instanceof Set || (ArrayBuffer.isView(value) && "length" in value);
    const members = [];
    let cut = false;
    for (const member of listed || value instanceof Map ? value : Object.keys(value)) {
      cut = members.length === room;
      if (cut) break;
      members.push(member);
    }
    const inner = (member) => copy(member, depth + 1, budget);
    if (listed) return { type, ref, cut, items: members.map(inner) };
    const field = (key) => {
      const property = Object.getOwnPropertyDescriptor(value, key);
      return [key, property.get ? { type: "getter" } : inner(property.value)];
    };
    const entry = ([key, member]) => [Object(key) === key ? "#" + inner(key).ref : String(key), inner(member)];
    return { type, ref, cut, fields: Object.fromEntries(members.map(value instanceof Map ? entry : field)) };
  }

  globalThis[Symbol.for("faultpath.snapshot")] = (value) => JSON.stringify(copy(value, 0, { nodes: limits.nodes }));

  // V8 takes an error after a top-level await for a handled one, so the last word on what is uncaught is Node's.
  process.on("uncaughtExceptionMonitor", function ${ON_UNCAUGHT}(error) {
    debugger;
  });

  // A forked child would inherit the flag, and wait for a debugger for ever.
  process.execArgv = process.execArgv.filter((flag) => !/^--inspect|faultpath-pause-/.test(flag));

  // If faultpath is killed outright, the program must not run on without it.
  const parent = process.ppid;
  require("node:timers").setInterval(() => process.ppid === parent || process.kill(0, "SIGKILL"), 500).unref();
})()`;

export const SNAPSHOT = 'globalThis[Symbol.for("faultpath.snapshot")]';
