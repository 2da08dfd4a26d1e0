import { asCall, callsOf, lastName, type SourceCall, statementAround } from "../source/calls";
import { functionsAround, functionsOf, qualifiedName, type SourceFunction } from "../source/functions";
import { children, contains, descendants, type Node, type SourceFile } from "../source/source-file";
import { effectOf } from "./handler-effect";
import { matchesName } from "./names";
import type { Place } from "./place";
import type { PlaceRule } from "./rules";

type HandlerRule = Extract<PlaceRule, { at: "handler" }>;

interface Registration {
  handler: SourceFunction;
  /** None for a decorator. */
  call?: SourceCall;
}

/** The handlers in the code, each at its effect, and the calls that register them. */
export function findHandlers(sources: SourceFile[], rule: HandlerRule): Place[] {
  const functions = sources.flatMap(functionsOf);
  const registrations: Registration[] = [
    ...sources
      .flatMap(callsOf)
      .filter((call) => matchesName(call.name, rule.registered_by))
      .flatMap((call) =>
        call.args.flatMap((arg) => meantBy(call.source, arg, functions)).map((handler) => ({ handler, call })),
      ),
    ...functions.filter((each) => isDecorated(each, rule.registered_by)).map((handler) => ({ handler })),
  ];
  const named = functions.filter(
    (each) => matchesName(qualifiedName(each), rule.names) && !isConstructor(each) && !takesCallback(each),
  );
  const handlers = new Set([...registrations.map(({ handler }) => handler), ...named]);

  const places = [...handlers].flatMap((handler) => {
    const own = registrations.filter((registration) => registration.handler === handler);
    const place = handlerPlace(handler, functions, own);
    return place ? [place, ...own.flatMap(({ call }) => (call ? registrationPlace(call, place) : []))] : [];
  });
  // A function that a handler only hands over to is already watched through that handler.
  const isCovered = (place: Place) =>
    place.role.kind === "handler" &&
    !registrations.some(({ handler }) => handler === place.subject) &&
    places.some(
      (other) =>
        other.role.kind === "handler" &&
        other.role.via &&
        other !== place &&
        sameSpot(other, place) &&
        other.score > place.score,
    );
  return places.filter((place) => !isCovered(place));
}

function sameSpot(a: Place, b: Place): boolean {
  return a.source === b.source && a.node.from === b.node.from;
}

export function handlerPlace(
  handler: SourceFunction,
  all: SourceFunction[],
  registrations: Registration[] = [],
): Place | undefined {
  const effect = effectOf(handler, all);
  if (!effect) return undefined;
  const calls = registrations.flatMap(({ call }) => call ?? []);
  const topics = new Set(
    calls.flatMap(({ source, args: [first] }) => (first?.name === "String" ? source.text(first) : [])),
  );
  const mayRepeat =
    calls.length > Math.max(1, topics.size) ||
    calls.some(({ source, node }) => functionsAround(source, node).length > 0) ||
    functionsAround(handler.source, handler.node).length > 0;
  const used = new Set(
    descendants(handler.node).map((node) => (node.name === "VariableName" ? handler.source.text(node) : "")),
  );
  const captured = functionsAround(handler.source, handler.node).flatMap(({ parameters }) => parameters);
  return {
    source: effect.source,
    node: effect.node,
    subject: handler,
    role: {
      kind: "handler",
      parameters: handler.parameters,
      owners: [
        ...(handler.receiver ? [handler.receiver] : []),
        ...captured.filter((name) => used.has(name) && !handler.parameters.includes(name)),
      ],
      via: effect.via && handler.source.position(effect.via),
      manyTopics: topics.size > 1,
      idempotent: effect.idempotent,
    },
    why: `where ${handler.name ? `the handler ${qualifiedName(handler)}` : "an inline handler"} acts`,
    score: 2 + (registrations.length > 0 ? 1 : 0) + (mayRepeat ? 1 : 0),
  };
}

function registrationPlace({ source, node, args }: SourceCall, handler: Place): Place {
  const topics = args.filter((arg) => !/Function|Lambda/.test(arg.name));
  return {
    source,
    node: statementAround(node),
    subject: handler.subject,
    role: {
      kind: "registration",
      handler: handler.source.position(handler.node),
      values: topics.filter(({ name }) => name !== "String").map((arg) => source.text(arg)),
    },
    why: "where that handler is registered",
    score: handler.score - 2.5,
  };
}

/** The functions that an argument may stand for: written inline, named, bound, wrapped, or made by a factory. */
function meantBy(source: SourceFile, arg: Node, functions: SourceFunction[], depth = 0): SourceFunction[] {
  const inline = functions.find(
    (each) => each.source === source && each.node.from === arg.from && each.node.to === arg.to,
  );
  if (inline) return [inline];
  if (depth > 2) return [];
  const deeper = (node: Node) => meantBy(source, node, functions, depth + 1);
  const call = asCall(source, arg);
  if (call) {
    if (lastName(call.name) === "bind" && call.receiver) return deeper(call.receiver);
    const wrapped = call.args.flatMap(deeper);
    const factories = functions.filter(({ name }) => name === lastName(call.name));
    const madeBy = (each: SourceFunction) =>
      factories.some(
        (factory) => factory !== each && factory.source === each.source && contains(factory.node, each.node),
      );
    return wrapped.length > 0 ? wrapped : functions.filter(madeBy);
  }
  if (!/^(VariableName|MemberExpression)$/.test(arg.name)) return [];
  const text = source.text(arg);
  const around = functionsAround(source, arg);
  if (around.some(({ parameters }) => parameters.includes(text))) return [];
  const named = functions.filter(({ name }) => name === lastName(text));
  const nearest = [
    named.filter((each) => each.source === source && around[0] && contains(around[0].node, each.node)),
    named.filter((each) => each.source === source && each.className === around[0]?.className),
    named,
  ].find((found) => found.length > 0);
  return nearest ?? assignedTo(source, text).flatMap(deeper);
}

function assignedTo(source: SourceFile, name: string): Node[] {
  const signs = source
    .all("Equals", "AssignOp")
    .filter(({ prevSibling }) => prevSibling && source.text(prevSibling) === name);
  return signs.flatMap(({ nextSibling }) => nextSibling ?? []);
}

function isDecorated({ source, node }: SourceFunction, names: string[]): boolean {
  const decorators = [...children(node), ...(node.parent?.name === "DecoratedStatement" ? children(node.parent) : [])];
  return decorators.some(
    (each) => each.name === "Decorator" && matchesName(/[\w.]+/.exec(source.text(each))?.[0] ?? "", names),
  );
}

export function isConstructor({ name, node }: SourceFunction): boolean {
  return /^(constructor|__init__|__post_init__)$/.test(name) || node.name === "ConstructorDeclaration";
}

/** `onMessage(callback)` registers a handler, and is not one. */
function takesCallback({ parameters }: SourceFunction): boolean {
  return parameters.some((name) => matchesName(name, ["*callback", "cb", "fn", "func", "*handler", "*listener"]));
}
