import { Graph, layout } from "@dagrejs/dagre";

export type Direction = "TB" | "LR";

const MARGIN = 4;

interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Centres, in the order of the nodes. */
  centres: Point[];
  /** SVG paths, in the order of the edges. */
  paths: string[];
}

/** Places boxes of one size in ranks. Edges bend only between ranks, so none runs through a box. */
export function layOutGraph(
  ids: readonly string[],
  edges: readonly { from: string; to: string }[],
  box: { width: number; height: number },
  direction: Direction,
): Layout {
  const across = direction === "LR";
  const graph = new Graph();
  graph.setGraph({
    rankdir: direction,
    ranksep: across ? 58 : 26,
    nodesep: 10,
    edgesep: 5,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const id of ids) graph.setNode(id, { ...box });
  for (const { from, to } of edges) graph.setEdge(from, to, {});
  layout(graph);

  const half = (across ? box.width : box.height) / 2;
  const along = ({ x, y }: Point) => (across ? x : y);
  const at = (position: number, { x, y }: Point) => (across ? `${position} ${y}` : `${x} ${position}`);

  const paths = edges.map(({ from, to }) => {
    // Dagre gives an edge a point in each gap and each rank that it crosses, by turns.
    const crossings = graph
      .edge(from, to)
      .points.slice(1, -1)
      .filter((_: Point, index: number) => index % 2 === 1);
    let previous: Point = graph.node(from);
    let path = `M${at(along(previous) + half, previous)}`;
    for (const [index, next] of [...crossings, graph.node(to)].entries()) {
      const middle = (along(previous) + along(next)) / 2;
      path += `C${at(middle, previous)} ${at(middle, next)} ${at(along(next) - half - 6, next)}`;
      path += `L${at(along(next) + (index < crossings.length ? half : -half), next)}`;
      previous = next;
    }
    return path;
  });
  // Dagre measures the boxes alone, and an edge may pass outside them.
  const bends: Point[] = edges.flatMap(({ from, to }) => graph.edge(from, to).points);
  const width = Math.max(graph.graph().width ?? 0, ...bends.map(({ x }) => x + MARGIN));
  const height = Math.max(graph.graph().height ?? 0, ...bends.map(({ y }) => y + MARGIN));
  return { width, height, centres: ids.map((id) => graph.node(id)), paths };
}
