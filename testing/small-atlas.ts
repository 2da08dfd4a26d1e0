/** An atlas from edges such as "a>b", with any failure's fields overridden by id. */
export function smallAtlas(edges, overrides = {}, groups = []) {
  const pairs = edges.map((edge) => edge.split(">"));
  return {
    failures: [...new Set([...pairs.flat(), ...Object.keys(overrides)])].map((id) => ({
      id,
      title: `Failure ${id}`,
      description: "",
      cluster: id,
      owner: "model",
      meta: false,
      threshold: 0.6,
      signals: [],
      advice: `Advice on ${id}.`,
      related_patterns: [],
      ...overrides[id],
    })),
    edges: pairs.map(([from, to]) => ({ from, to, relation: "induces" })),
    exclusive_groups: groups.map((failures) => ({ group: failures.join("_or_"), failures, mode: "soft" })),
  };
}

export const found = (failure_id, fields = {}) => ({ failure_id, diagnosed: true, confidence: 0.7, ...fields });
