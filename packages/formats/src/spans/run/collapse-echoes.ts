import { combine } from "../vocabularies/describe-span";
import { isStep, nearest, type SpanNode } from "./span-tree";

/** A framework and the SDK beneath it may each record the same work. One span of each such nest stays a step. */
export function collapseEchoes(nodes: readonly SpanNode[]): void {
  const owners = nearest(nodes, (node) => isStep(node) || node.facts.kind === "agent");
  const innerCalls = new Map<SpanNode, SpanNode[]>();
  for (const node of nodes.toReversed()) {
    const owner = owners.get(node);
    const { kind } = node.facts;
    const inner = innerCalls.get(node);
    if (inner) yieldToInner(node, inner);
    if (!owner || owner.facts.kind !== kind) continue;
    if (kind === "model") {
      const siblings = innerCalls.get(owner) ?? [];
      // Only the last two matter, and whether more came before them.
      innerCalls.set(owner, [...siblings, ...(inner ?? [node])].slice(0, 2));
    } else if (kind === "retrieval" || (kind === "tool" && isSameCall(owner, node))) {
      owner.facts = combine(owner.facts, node.facts);
      node.facts = { ...node.facts, kind: "chain" };
    }
  }
}

/** The innermost span is nearest to what was really sent, and each retry has its own. `inner` has the latest first. */
function yieldToInner(outer: SpanNode, [last, earlier]: SpanNode[]): void {
  if (last && (!earlier || earlier.span.status === "error")) last.facts = combine(last.facts, outer.facts);
  outer.facts = { ...outer.facts, kind: "chain" };
}

function isSameCall(outer: SpanNode, inner: SpanNode): boolean {
  const [a, b] = [outer.facts.call_id, inner.facts.call_id];
  return a !== undefined && b !== undefined ? a === b : toolName(outer) === toolName(inner);
}

export function toolName({ facts, span }: SpanNode): string {
  return facts.name ?? (span.name.replace(/^(?:execute_tool|tools\/call|Tool:) |\.tool$/g, "") || "unknown");
}
