import type { Atlas, Edge, Failure } from "@faultpath/atlas";

export interface AtlasIndex {
  failures: Map<string, Failure>;
  /** Each failure's outgoing edges, with their places in the atlas's own order. */
  edgesFrom: Map<string, { edge: Edge; place: number }[]>;
}

const indexes = new WeakMap<Atlas, AtlasIndex>();

/** Look-ups built once for each atlas, so that resolving costs what is active and not what is defined. */
export function indexAtlas(atlas: Atlas): AtlasIndex {
  const known = indexes.get(atlas);
  if (known) return known;
  const index: AtlasIndex = {
    failures: new Map(atlas.failures.map((failure) => [failure.id, failure])),
    edgesFrom: new Map(),
  };
  atlas.edges.forEach((edge, place) => {
    const edges = index.edgesFrom.get(edge.from) ?? [];
    edges.push({ edge, place });
    index.edgesFrom.set(edge.from, edges);
  });
  indexes.set(atlas, index);
  return index;
}
