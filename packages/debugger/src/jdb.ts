import type { Pattern } from "@faultpath/pattern-bank";
import type { DebugOptions } from "./debug-program";
import { expressionsOf, type Place } from "./probe/place";
import { planBreakpoints } from "./probe/plan";
import { parseProgram } from "./session/program";
import { ancestors } from "./source/source-file";

/**
 * A pattern's strategy as a script for jdb, with breakpoints in the Java sources below the folder.
 * Without a pattern, it stops at the uncaught exception, as jdb does by itself.
 */
export function jdbCommands(
  options: Pick<DebugOptions, "cwd" | "pattern" | "symptom" | "breakpoints" | "watch">,
): string[] {
  const { pattern, symptom, breakpoints: locations, watch = [] } = options;
  const program = parseProgram(["java"], options.cwd);
  const { spots } = planBreakpoints(program, { probe: pattern?.debugger.probe, symptom, locations, budget: 4 });
  const places = spots.flatMap((each) => each.slice(0, 1));
  const fields = places.flatMap(({ role }) => (role.kind === "handler" ? role.parameters : expressionsOf(role)));
  return [
    ...(pattern ? advice(pattern, places.length > 0) : []),
    ...places.flatMap((place) => [
      comment(place.why),
      `stop at ${classOf(place)}:${place.source.position(place.node).line}`,
    ]),
    "monitor where",
    "monitor locals",
    ...watch.map((expression) => `monitor print ${oneLine(expression)}`),
    ...(fields.length > 0
      ? [comment(`To see inside an object: ${[...new Set(fields)].map((name) => `dump ${name}`).join(", ")}`)]
      : []),
    "run",
  ];
}

function advice({ id, name, debugger: strategy }: Pattern, hasPlaces: boolean): string[] {
  return [
    `${id} ${name}. Compile with javac -g, so that jdb can show variables.`,
    ...strategy.breakpoints.map(({ where, look_for }) => `Break at: ${where}. Look for: ${look_for}.`),
    ...strategy.watch.map((each) => `Watch: ${each}`),
    `Isolate: ${strategy.isolate}`,
    ...(hasPlaces ? [] : ["No such place was found in the Java sources. Add your own: stop in CLASS.METHOD"]),
  ].map(comment);
}

/** The binary name, as in `shop.Cart$Line`. */
function classOf({ source, node }: Place): string {
  const types = ancestors(node).filter(({ name }) => /^(Class|Interface|Enum|Record)Declaration$/.test(name));
  const names = types
    .reverse()
    .flatMap((type) => type.getChild("Definition") ?? [])
    .map((name) => source.text(name));
  const packages = source.all("PackageDeclaration").map((each) => source.text(each).replace(/^package|[\s;]/g, ""));
  return [...packages, names.join("$")].join(".");
}

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
const comment = (text: string) => `# ${oneLine(text)}`;
