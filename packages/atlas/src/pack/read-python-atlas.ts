import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Atlas, type Failure, RELATIONS, type Signal } from "../atlas";
import { RUN_FACTS } from "../rules/run-facts";
import { AtlasError } from "./atlas-error";
import type { Pack } from "./pack";
import { forEachFailureFile } from "./read-pack";
import { type Locate, readYamlFile } from "./yaml-file";

const modifiers = z.array(z.object({ signal: z.string(), add: z.number() })).nullish();

const definitionFile = z.object({
  failure_id: z.string(),
  signal_extraction: z.object({
    rules: z.array(
      z.object({ signal: z.string(), from: z.union([z.string(), z.array(z.string())]), rule: z.string() }),
    ),
  }),
  diagnosis: z.object({
    threshold: z.number().default(0.6),
    evidence_modifiers: modifiers,
    symptom_modifiers: modifiers,
    confidence: z
      .object({
        initial: z.number().default(0),
        clamp: z.object({ min: z.number().default(0), max: z.number().default(1) }).prefault({}),
      })
      .prefault({}),
  }),
});

const graphFile = z.object({
  nodes: z.array(z.object({ id: z.string(), layer: z.string().nullish(), status: z.string().nullish() })).nullish(),
  edges: z.array(z.object({ from: z.string(), to: z.string(), relation: z.enum(RELATIONS) })).nullish(),
  relationships: z
    .array(z.object({ type: z.string(), group: z.string().optional(), failures: z.array(z.string()).optional() }))
    .nullish(),
});

/** Reads an atlas in the layout of the Python llm-failure-atlas. What it does not define is kept from `base`. */
export function readPythonAtlas(root: string, base: Atlas): Pack {
  if (!existsSync(root)) throw new AtlasError([{ file: root, message: "no such folder; correct or unset ATLAS_ROOT" }]);
  const pack: Pack = { failures: [], edges: [], memberships: [], facts: [], overrides: true };
  const graphPath = [join(root, "failure_graph.yaml"), join(root, "graph", "failure_graph.yaml")].find(existsSync);
  const graph = graphPath ? readYamlFile(graphPath, graphFile) : undefined;
  const nodes = graph?.value.nodes ?? [];
  const planned = new Set(nodes.filter((node) => node.status === "planned").map((node) => node.id));
  const blank = (id: string) => blankFailure(id, nodes.find((node) => node.id === id)?.layer ?? "other");
  const known = (id: string) => base.failures.find((failure) => failure.id === id);

  if (!graph || existsSync(join(root, "failures"))) {
    forEachFailureFile(root, (file) => {
      const { value, locate } = readYamlFile(file, definitionFile);
      if (planned.has(value.failure_id)) return;
      addDefinition(pack, value, locate, known(value.failure_id) ?? blank(value.failure_id));
    });
  }
  if (!graph) return pack;

  // A node with no definition can still be named by matcher output, so it keeps its place in the graph.
  for (const [index, { id }] of nodes.entries()) {
    if (planned.has(id) || known(id) || pack.failures.some(({ failure }) => failure.id === id)) continue;
    pack.failures.push({ failure: blank(id), locate: () => graph.locate(["nodes", index]) });
  }
  for (const [index, edge] of (graph.value.edges ?? []).entries()) {
    if (planned.has(edge.from) || planned.has(edge.to)) continue;
    pack.edges.push({ ...edge, place: graph.locate(["edges", index]) });
  }
  for (const [index, { type, group, failures = [] }] of (graph.value.relationships ?? []).entries()) {
    if (type !== "exclusivity" || !group) continue;
    const place = graph.locate(["relationships", index]);
    pack.memberships.push(...failures.filter((id) => !planned.has(id)).map((id) => ({ group, id, place })));
  }
  return pack;
}

function addDefinition(pack: Pack, file: z.output<typeof definitionFile>, locate: Locate, before: Failure): void {
  const { threshold, evidence_modifiers, symptom_modifiers, confidence } = file.diagnosis;
  const weights = [...(evidence_modifiers ?? []), ...(symptom_modifiers ?? [])];
  const { rules } = file.signal_extraction;
  const stray = weights.find((weight) => !rules.some((rule) => rule.signal === weight.signal));
  if (stray) {
    const message = `no rule defines the signal ${stray.signal}; add one under signal_extraction.rules`;
    throw new AtlasError([{ ...locate(["diagnosis"]), message }]);
  }
  const signals = rules.map(({ signal: id, from, rule }, index): Signal => {
    const fields = [from].flat();
    const place = locate(["signal_extraction", "rules", index, "from"]);
    for (const name of fields.filter((field) => !Object.hasOwn(RUN_FACTS, field))) {
      pack.facts.push({
        name,
        of: "run",
        type: "json",
        description: `A field of ${before.id}.`,
        supplied: true,
        place,
      });
    }
    return {
      label: id.replaceAll("_", " "),
      ...before.signals.find((signal) => signal.id === id),
      id,
      weight: weights.reduce((sum, weight) => sum + (weight.signal === id ? weight.add : 0), 0),
      rule: spellOut(rule, fields),
    };
  });
  pack.failures.push({
    failure: { ...before, threshold, signals, confidence: { initial: confidence.initial, ...confidence.clamp } },
    locate: ([key, index]) => locate(key === "signals" ? ["signal_extraction", "rules", index ?? 0, "rule"] : []),
  });
}

/** Writes `value`, a field's last name and Python's booleans the way that our rules spell them. */
function spellOut(rule: string, fields: string[]): string {
  return rule.trim().replace(/"[^"]*"|'[^']*'|[A-Za-z_][\w.]*/g, (word) => {
    if (word === "True" || word === "False") return word.toLowerCase();
    const named = fields.filter((field) => field.endsWith(`.${word}`) || (word === "value" && fields.length === 1));
    return named.length === 1 ? String(named[0]) : word;
  });
}

function blankFailure(id: string, cluster: string): Failure {
  const words = id.replaceAll("_", " ");
  return {
    id,
    title: words.charAt(0).toUpperCase() + words.slice(1),
    description: "Defined by the atlas under ATLAS_ROOT.",
    cluster,
    owner: "model",
    meta: cluster === "meta",
    threshold: 0.6,
    signals: [],
    hints: [],
    guesses: [],
    advice: "Its definition under ATLAS_ROOT gives no advice. Move it to a pack to add advice and a fix.",
    related_patterns: [],
  };
}
