import type { Probe } from "@faultpath/pattern-bank";
import { existingFile, type Program } from "../session/program";
import { callsOf, statementAround } from "../source/calls";
import { functionsAround, functionsOf, qualifiedName, type SourceFunction } from "../source/functions";
import { findFunction, type Location, locate } from "../source/locate";
import { folderSources, programSources } from "../source/project";
import { SourceFile } from "../source/source-file";
import { findFallbacks } from "./find-fallbacks";
import { findHandlers, handlerPlace } from "./find-handlers";
import { findWrites } from "./find-writes";
import { matchesName, stems } from "./names";
import type { Place } from "./place";
import type { PlaceRule } from "./rules";

/** Every place in the program's code that the probe describes, the likeliest first. */
export function proposePlaces(program: Program, probe: Probe, symptom = "") {
  const find = (sources: SourceFile[]) => ({
    sources,
    places: probe.places.flatMap((rule) => placesOf(sources, rule)),
  });
  let found = find(programSources(program));
  // Imports through an alias or a package name cannot be followed.
  if (found.places.length === 0) found = find(folderSources(program));

  const words = stems(symptom);
  const ranked = found.places.map((place) => {
    const { source, node, subject, role } = place;
    const whole = role.kind === "handler" || role.kind === "registration";
    const code = subject && whole ? subject.source.text(subject.node) : source.text(node).slice(0, 500);
    const context = `${subject ? qualifiedName(subject) : ""} ${code}`;
    const shared = [...stems(context)].filter((word) => words.has(word)).length;
    return { ...place, score: place.score + Math.min(shared, 3), suspected: shared > 0 };
  });
  return { sources: found.sources, places: ranked.sort((a, b) => b.score - a.score) };
}

function placesOf(sources: SourceFile[], rule: PlaceRule): Place[] {
  switch (rule.at) {
    case "handler":
      return findHandlers(sources, rule);
    case "write":
      return findWrites(sources, rule);
    case "fallback":
      return sources.flatMap(findFallbacks);
    case "function":
      return sources
        .flatMap(functionsOf)
        .filter((each) => matchesName(qualifiedName(each), rule.names))
        .map(entryPlace);
    case "call":
      return sources
        .flatMap(callsOf)
        .filter(({ name }) => matchesName(name, rule.names))
        .map(({ source, node, name, args }) => ({
          source,
          node: statementAround(node),
          subject: functionsAround(source, node)[0],
          role: {
            kind: "values",
            values: args.filter((arg) => !/Function|Lambda/.test(arg.name)).map((arg) => source.text(arg)),
          },
          why: `a call of ${name}`,
          score: 2,
        }));
  }
}

function entryPlace(subject: SourceFunction): Place {
  const { source, node, statements, parameters } = subject;
  const role = { kind: "values" as const, values: parameters };
  return {
    source,
    node: statements[0] ?? node,
    subject,
    role,
    why: `the start of ${qualifiedName(subject)}`,
    score: 1,
  };
}

/** A place that the caller chose. Where the strategy knows it too, what to read there carries over. */
export function chosenPlaces(
  location: Location,
  program: Program,
  probe: Probe | undefined,
  proposed: Place[],
): Place[] {
  const wantsHandlers = probe?.places.some(({ at }) => at === "handler");
  const chosen = (places: Place[]) => places.map((place) => ({ ...place, suspected: true }));

  if (location.function) {
    const wanted = findFunction(location, program);
    const isIn = ({ subject, role }: Place) =>
      role.kind !== "registration" &&
      subject?.source.path === wanted.source.path &&
      subject.node.from === wanted.node.from;
    const known = proposed.filter(isIn);
    if (known.length > 0) return chosen(known);
    return chosen([(wantsHandlers && handlerPlace(wanted, functionsOf(wanted.source))) || entryPlace(wanted)]);
  }

  const { file, line } = locate(location, program);
  const known = proposed.filter(({ source, node }) => source.path === file && source.position(node).line === line);
  if (known.length > 0) return chosen(known);
  const source = new SourceFile(existingFile(file, program.cwd));
  const node = source.nodeAt(line);
  const [subject] = functionsAround(source, node);
  const handler = wantsHandlers && subject ? handlerPlace(subject, []) : undefined;
  const role = handler?.role ?? { kind: "values", values: subject?.parameters ?? [] };
  return chosen([{ source, node, subject, role, why: "chosen by the caller", score: 0 }]);
}
