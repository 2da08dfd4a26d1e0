import { SNAPSHOT_LIMITS } from "../session/snapshot";
import { READ_ONLY } from "./read-only";

/** A module installed in the debugged program at its first pause. It reads no property, so looking changes nothing. */
const MODULE = `
import ast, collections, copy as copying, dataclasses, datetime, decimal, enum, inspect, io, itertools, json
import math, os, pathlib, sys, textwrap, threading, types, uuid

LIMITS = ${JSON.stringify(SNAPSHOT_LIMITS)}
AS_TEXT = (os.PathLike, BaseException, enum.Enum, uuid.UUID, decimal.Decimal, datetime.date, datetime.timedelta)
CODE = (type, types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.ModuleType)
# Holding each object keeps Python from giving its id to another.
seen = {}
file_refs = itertools.count(1)

def text(kind, value):
    return {"type": kind, "value": value[:LIMITS["characters"]], "cut": len(value) > LIMITS["characters"]}

def copy(value, depth, budget):
    budget[0] -= 1
    kind = type(value).__name__
    if isinstance(value, AS_TEXT):
        return text(kind, str(value))
    if isinstance(value, str):
        return text("str", value)
    if isinstance(value, (bytes, bytearray)):
        return text(kind, value[:LIMITS["characters"] + 1].decode("utf8", "replace"))
    if value is None or isinstance(value, (int, float)):
        exact = value is None or abs(value) <= 2 ** 53 or (isinstance(value, float) and math.isfinite(value))
        return {"type": kind, "value": value if exact else str(value)}
    if isinstance(value, CODE):
        return {"type": kind, "value": "<%s %s>" % (kind, getattr(value, "__name__", ""))}

    # A file is not held: one that is never closed relies on being collected to be flushed.
    if isinstance(value, io.IOBase) and isinstance(getattr(value, "name", None), str):
        ref = value.__dict__.setdefault("_faultpath_ref", -next(file_refs))
        fields = {"path": text("str", os.path.abspath(value.name)), "mode": text("str", getattr(value, "mode", ""))}
        return {"type": "file", "ref": ref, "fields": fields}

    result = {"type": kind, "ref": seen.setdefault(id(value), (len(seen) + 1, value))[0]}
    room = LIMITS["members"] if depth < LIMITS["depth"] and budget[0] > 0 else 0
    if isinstance(value, (list, tuple, set, frozenset, collections.deque)):
        items = list(itertools.islice(value, room))
        return dict(result, cut=len(value) > room, items=[copy(item, depth + 1, budget) for item in items])
    members = value if isinstance(value, (dict, os._Environ)) else getattr(value, "__dict__", None)
    if members is None:
        members = {name: getattr(value, name) for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)}
    pairs = list(itertools.islice(members.items(), room))
    return dict(result, cut=len(members) > room, fields={str(k): copy(v, depth + 1, budget) for k, v in pairs})

def snapshot(read):
    try:
        return copy(read(), 0, [LIMITS["nodes"]])
    except BaseException as error:
        return {"type": type(error).__name__, "value": str(error), "thrown": True}

def reply(data):
    return json.dumps(data).encode().hex()

def evaluate(expressions, read_only, global_names, local_names):
    scope = {**global_names, **local_names}
    run = evaluate_read_only if read_only else eval
    return reply([snapshot(lambda: run("(%s\\n)" % expression, scope)) for expression in expressions])

def variables(names):
    # Some versions of debugpy evaluate with the globals mixed into the locals. The frame itself keeps them apart.
    caller = sys._getframe()
    while caller and caller.f_code.co_name != "evaluate_expression":
        caller = caller.f_back
    names = getattr(caller and caller.f_locals.get("frame"), "f_locals", names)
    shown = {k: v for k, v in names.items() if not k.startswith("__") and not isinstance(v, (type, types.ModuleType))}
    return reply({name: snapshot(lambda: value) for name, value in shown.items()})

def holds(condition, global_names, local_names):
    try:
        return bool(eval(condition, {**global_names, **local_names}))
    except BaseException:
        return True

known_waits = set()

def newly_waiting():
    names = {thread.ident: thread.name for thread in threading.enumerate()}
    waiting = []
    for ident, frame in sys._current_frames().items():
        while frame and frame.f_code.co_name != "do_wait_suspend":
            frame = frame.f_back
        if frame and frame not in known_waits and frame.f_locals.get("event") == "line":
            known_waits.add(frame)
            waiting.append(names.get(ident))
    return reply(waiting)

${READ_ONLY}
`;

const HELPER = '__import__("_faultpath")';

// A JSON string, or a list of them, is also a Python literal.
const literal = JSON.stringify;

export const INSTALL = `exec(${literal(MODULE)}, __import__("sys").modules.setdefault("_faultpath", __import__("types").ModuleType("_faultpath")).__dict__)`;
export const VARIABLES = `${HELPER}.variables(locals())`;
/** The names of the threads that have stopped before a line since this was last asked. */
export const NEWLY_WAITING = `${HELPER}.newly_waiting()`;
export const evaluation = (expressions: string[], readOnly: boolean) =>
  `${HELPER}.evaluate(${literal(expressions)}, ${readOnly ? "True" : "False"}, globals(), locals())`;
export const guarded = (condition: string) => `${HELPER}.holds(${literal(condition)}, globals(), locals())`;

/** Replies are JSON in hexadecimal, which passes through the debugger's quoting unchanged. */
export function decodeReply<T>(result: string): T {
  return JSON.parse(Buffer.from(result.replaceAll("'", ""), "hex").toString());
}
