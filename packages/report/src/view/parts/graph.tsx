import { Graph as Layout, layout } from "@dagrejs/dagre";
import { useMemo } from "preact/hooks";

export interface GraphNode {
  id: string;
  note?: string;
  tone?: string;
  href: string;
  onClick?(event: MouseEvent): void;
}

export interface GraphEdge {
  from: string;
  to: string;
  tone?: string;
}

interface GraphProps {
  label: string;
  direction: "TB" | "LR";
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
}

type Point = { x: number; y: number };

const CHARACTER_WIDTH = 7.3;

/** A causal graph whose nodes are links. */
export function Graph({ label, direction, nodes, edges }: GraphProps) {
  const shape = JSON.stringify([nodes.map((node) => node.id), edges.map((edge) => [edge.from, edge.to])]);
  const placed = useMemo(() => place(nodes, edges, direction), [shape]);
  const { width = 0, height = 0 } = placed.graph();
  return (
    <svg class="graph" width={width} viewBox={`0 0 ${width} ${height}`} aria-label={label}>
      <title>{label}</title>
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerUnits="userSpaceOnUse"
        markerWidth="8"
        markerHeight="8"
        orient="auto"
      >
        <path d="M0 0.5L8 4L0 7.5z" />
      </marker>
      {edges.map(({ from, to, tone }) => (
        <path
          key={`${from} ${to}`}
          class={`edge ${tone ?? ""}`}
          d={curve(placed.edge(from, to).points)}
          marker-end="url(#arrow)"
        />
      ))}
      {nodes.map(({ id, note, tone, href, onClick }) => {
        const { x, y, width, height } = placed.node(id);
        return (
          <a key={id} class={`node ${tone ?? ""}`} href={href} onClick={onClick}>
            <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx="6" />
            <text x={x} y={note ? y - 3 : y + 4}>
              {id}
            </text>
            {note && (
              <text class="note" x={x} y={y + 13}>
                {note}
              </text>
            )}
          </a>
        );
      })}
    </svg>
  );
}

function place(nodes: readonly GraphNode[], edges: readonly GraphEdge[], rankdir: GraphProps["direction"]) {
  const ranksep = rankdir === "TB" ? 24 : 36;
  const graph = new Layout().setGraph({ rankdir, ranksep, nodesep: 12, edgesep: 6, marginx: 4, marginy: 4 });
  for (const { id, note = "" } of nodes) {
    graph.setNode(id, { width: Math.max(id.length, note.length) * CHARACTER_WIDTH + 20, height: note ? 44 : 28 });
  }
  for (const { from, to } of edges) graph.setEdge(from, to, {});
  layout(graph);
  return graph;
}

/** A path from the first point to the last, rounded at those between. */
function curve(points: readonly Point[]): string {
  const segment = ({ x, y }: Point, index: number) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  };
  return points.map(segment).join("");
}
