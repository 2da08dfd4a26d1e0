import type { Atlas, Edge, Failure } from "../atlas";
import { didYouMean } from "../rules/did-you-mean";
import type { Place, Problem } from "./atlas-error";
import type { Pack } from "./pack";

type Graph = Pick<Atlas, "edges" | "exclusive_groups">;

/** Adds the packs' edges and rival groups to a graph. Unknown ids and cycles go to `problems`. */
export function linkFailures(base: Graph, packs: Pack[], failures: Map<string, Failure>, problems: Problem[]): Graph {
  const exists = (id: string, place: Place): boolean => {
    if (failures.has(id)) return true;
    problems.push({ ...place, message: `there is no failure ${id}${didYouMean(id, [...failures.keys()])}` });
    return false;
  };

  const edges = new Map<string, Edge>();
  const effects = new Map<string, string[]>();
  const add = ({ from, to, relation }: Edge) => {
    edges.set(`${from} ${to}`, { from, to, relation });
    effects.set(from, [...(effects.get(from) ?? []), to]);
  };
  base.edges.forEach(add);
  for (const { place, ...edge } of packs.flatMap((pack) => inOrder(pack.edges))) {
    if (!exists(edge.from, place) || !exists(edge.to, place)) continue;
    const meta = [edge.from, edge.to].find((id) => failures.get(id)?.meta);
    const wayBack = findPath(effects, edge.to, edge.from);
    if (meta) problems.push({ ...place, message: `${meta} is a meta failure, which has no edges; remove this one` });
    else if (wayBack) {
      problems.push({
        ...place,
        message: `this edge closes a cycle, ${[edge.from, ...wayBack].join(" -> ")}; remove one`,
      });
    } else add(edge);
  }

  const groups = new Map(base.exclusive_groups.map(({ group, failures }) => [group, new Set(failures)]));
  for (const { group, id, place } of packs.flatMap((pack) => inOrder(pack.memberships))) {
    if (exists(id, place)) groups.set(group, (groups.get(group) ?? new Set<string>()).add(id));
  }
  return {
    edges: [...edges.values()],
    exclusive_groups: [...groups].map(([group, members]) => ({ group, failures: [...members], mode: "soft" })),
  };
}

function inOrder<T extends { order?: number }>(items: T[]): T[] {
  return items.toSorted((a, b) => (a.order ?? Number.MAX_SAFE_INTEGER) - (b.order ?? Number.MAX_SAFE_INTEGER));
}

function findPath(effects: Map<string, string[]>, start: string, goal: string): string[] | undefined {
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const id of cameFrom.keys()) {
    for (const effect of effects.get(id) ?? []) if (!cameFrom.has(effect)) cameFrom.set(effect, id);
  }
  if (!cameFrom.has(goal)) return undefined;
  const path = [];
  for (let id: string | undefined = goal; id !== undefined; id = cameFrom.get(id)) path.unshift(id);
  return path;
}
