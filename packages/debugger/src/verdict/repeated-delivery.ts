import { isDeepStrictEqual as equal } from "node:util";
import { matchesName } from "../probe/names";
import { describeFrame, type Finding, type HandlerRole, type Observation, ofKind } from "../probe/place";
import { plainData, preview, type Snapshot, textOf } from "../session/snapshot";

type Delivery = Observation<HandlerRole>;
type Members = [name: string, value: Snapshot][];

/** The names of variables that hold an event, and of those that say only where it is. */
interface Names {
  event_names: string[];
  stage_names: string[];
}

const ID_NAMES = ["id", "uuid", "event_id", "message_id", "frame_id", "delivery_id"];

/** Did one event make one handler act more than once? */
export function repeatedDelivery(observations: Observation[], names: Names): Finding {
  const deliveries = ofKind(observations, "handler");
  if (deliveries.length === 0) {
    return { verdict: "inconclusive", reason: "No handler acted during this run.", shownBy: [] };
  }
  let doubt: Finding | undefined;
  const order = new Map(observations.map((observation, index) => [observation, index]));
  const isBefore = (a: Observation, b: Observation) => (order.get(a) ?? 0) < (order.get(b) ?? 0);
  const single = deliveries.filter((a) => !deliveries.some((b) => a !== b && isAlike(a, b, names)));

  for (const [index, first] of deliveries.entries()) {
    const spot = first.place.source.position(first.place.node);
    const registrations = ofKind(observations, "registration").filter(({ role }) => equal(role.handler, spot));
    const earlier = registrations.filter((each) => isBefore(each, first));
    // A handler that is registered twice doubles every event, so one that came singly clears it.
    const isCleared = single.some(
      (each) => each.place === first.place && registrations.every((other) => isBefore(other, each)),
    );
    const judged = deliveries.slice(index + 1).map((later) => {
      const registeredBetween = registrations.some((each) => isBefore(first, each) && isBefore(each, later));
      const ifInOneDispatch = isCleared ? "distinct" : earlier.length > 1 ? "repeat" : "unclear";
      return { later, relation: relate(first, later, names, registeredBetween, ifInOneDispatch) };
    });
    const having = (wanted: Relation) => judged.filter(({ relation }) => relation === wanted).map(({ later }) => later);
    const [repeats, unclear] = [having("repeat"), having("unclear")];
    const event = eventOf(first, names)
      .map(([, value]) => preview(value))
      .join(", ");
    const acted = (count: number) => `${describeFrame(first.stack[0])} ran ${count + 1} times for`;
    if (repeats.length > 0 && !first.role.idempotent) {
      const cause =
        earlier.length > 1
          ? ` Its handler had been registered ${earlier.length} times, last by ${describeFrame(earlier.at(-1)?.stack[0])}.`
          : "";
      const reason = `${acted(repeats.length)} one event${event && `, ${event}`}.${cause}`;
      return { verdict: "confirmed", reason, shownBy: [...earlier, first, ...repeats] };
    }
    if (repeats.length > 0) {
      const reason = `${acted(repeats.length)} one event, but running that statement again seems to change nothing.`;
      doubt ??= { verdict: "inconclusive", reason, shownBy: [first, ...repeats] };
    } else if (unclear.length > 0) {
      const reason = `${acted(unclear.length)} events that look alike${event && ` (${event})`}. The values do not show whether they are one event or several.`;
      doubt ??= { verdict: "inconclusive", reason, shownBy: [first, ...unclear] };
    }
  }
  const times = deliveries.length === 1 ? "once" : `${deliveries.length} times`;
  return (
    doubt ?? { verdict: "refuted", reason: `The handlers acted ${times}, and none twice for one event.`, shownBy: [] }
  );
}

type Relation = "repeat" | "unclear" | "distinct";

/** Whether two deliveries are of the same statement and listener, with equal values or the very same object. */
function isAlike(a: Delivery, b: Delivery, names: Names): boolean {
  const isSamePlace = equal(a.stack[0], b.stack[0]) && isSameListener(a, b) && isSameRound(a, b, "own", []);
  return isSamePlace && (hasEqualEvent(a, b, names) || hasSameObject(a, b, names));
}

function hasEqualEvent(a: Delivery, b: Delivery, names: Names): boolean {
  return equal(dataOf(eventOf(a, names)), dataOf(eventOf(b, names)));
}

function hasSameObject(a: Delivery, b: Delivery, names: Names): boolean {
  const identities = (delivery: Delivery) => eventOf(delivery, names).map(([, { ref, value }]) => ref ?? [value]);
  return identities(a).some((identity) => typeof identity === "number") && equal(identities(a), identities(b));
}

function dataOf(members: Members): unknown[] {
  return members.map(([, value]) => plainData(value));
}

function relate(
  a: Delivery,
  b: Delivery,
  names: Names,
  registeredBetween: boolean,
  ifInOneDispatch: Relation,
): Relation {
  if (!isAlike(a, b, names)) return sharesSubject(a, b, names) ? "unclear" : "distinct";
  const isEqual = hasEqualEvent(a, b, names);
  const isSameObject = hasSameObject(a, b, names);
  const inOneDispatch = !registeredBetween && isSameDispatch(a, b, names);
  if (a.role.manyTopics && !inOneDispatch) return "distinct";
  const hasId = eventOf(a, names).some(([name, { fields = {} }]) =>
    [name, ...Object.keys(fields)].some((key) => matchesName(key, ID_NAMES)),
  );
  if (isEqual && (isSameObject || hasId)) return "repeat";

  // From here on the event is a plain value, or an object that has changed, so the circumstances must decide.
  const stages = (delivery: Delivery) => dataOf(stageOf(delivery, names));
  const movedOn = !equal(stages(a), stages(b)) || isRecursion(a, b);
  if (movedOn && (isSameObject || inOneDispatch)) return "repeat";
  if (inOneDispatch) return ifInOneDispatch;
  return movedOn ? "unclear" : "distinct";
}

/** The handler's arguments. One that wraps an event together with its stage is taken apart. */
function membersOf({ role, values }: Delivery, names: Names): Members {
  return role.parameters.flatMap((name): Members => {
    const value = values[name];
    if (!value || value.thrown) return [];
    const fields = Object.entries(value.fields ?? {});
    if (!matchesName(name, names.stage_names) && fields.some(([key]) => matchesName(key, names.stage_names)))
      return fields;
    return value.type === "tuple" ? (value.items ?? []).map((item) => [name, item]) : [[name, value]];
  });
}

function eventOf(delivery: Delivery, names: Names): Members {
  const members = membersOf(delivery, names).filter(([name]) => !matchesName(name, names.stage_names));
  const named = members.filter(([name, { ref }]) => ref !== undefined && matchesName(name, names.event_names));
  return named.length > 0 ? named : members;
}

/** One identified object leads both calls, and the other arguments differ. It may be the event, or only its subject. */
function sharesSubject(a: Delivery, b: Delivery, names: Names): boolean {
  const [[, first] = [], [, other] = []] = [eventOf(a, names)[0], eventOf(b, names)[0]];
  const hasId = Object.keys(first?.fields ?? {}).some((key) => matchesName(key, ID_NAMES));
  return (
    hasId &&
    first?.ref === other?.ref &&
    equal(a.stack, b.stack) &&
    isSameListener(a, b) &&
    isSameRound(a, b, "own", [])
  );
}

function stageOf(delivery: Delivery, names: Names): Members {
  const members = [...membersOf(delivery, names), ...Object.entries(delivery.rounds)];
  return members.filter(([name]) => matchesName(name.replace(/^\w+:/, ""), names.stage_names));
}

/** Two objects of one class, or two closures, are separate listeners if they go by different names. */
function isSameListener(a: Delivery, b: Delivery): boolean {
  const labels = (owner: Snapshot | undefined) =>
    owner?.fields
      ? Object.entries(owner.fields)
          .filter(([key]) => matchesName(key, ["*name", "*id", "label", "key"]))
          .map(([, field]) => field.value)
      : textOf(owner);
  return a.role.owners.every((expression) => {
    const [ownerA, ownerB] = [a.values[expression], b.values[expression]];
    return (ownerA?.ref !== undefined && ownerA.ref === ownerB?.ref) || equal(labels(ownerA), labels(ownerB));
  });
}

function isSameRound(a: Delivery, b: Delivery, scope: "own" | "outer", ignored: string[]): boolean {
  return Object.entries(a.rounds).every(([key, value]) => {
    const other = b.rounds[key];
    const isListener = /^(function|method|partial)$/.test(value.type) || matchesName(key.replace(/^\w+:/, ""), ignored);
    if (key.startsWith("own:") !== (scope === "own") || isListener || !other) return true;
    return value.ref === undefined ? value.value === other.value : value.ref === other.ref;
  });
}

/** Whether the code that sent the event has not moved between the two deliveries. */
function isSameDispatch(a: Delivery, b: Delivery, names: Names): boolean {
  const ignored = [...names.stage_names, "*listener", "*observer", "*handler", "*hook", "*subscriber"];
  return (equal(a.stack.slice(1), b.stack.slice(1)) || isRecursion(a, b)) && isSameRound(a, b, "outer", ignored);
}

/** A chain in which each stage calls the next. */
function isRecursion(a: Delivery, b: Delivery): boolean {
  const functions = ({ stack }: Delivery) => [...new Set(stack.map((frame) => `${frame.file} ${frame.function}`))];
  return b.stack.length > a.stack.length && equal(functions(a), functions(b)) && equal(a.stack.at(-1), b.stack.at(-1));
}
