import type { Pattern } from "@faultpath/pattern-bank";
import { DebuggerError } from "./error";
import type { Evidence, Hit, Mode } from "./evidence";
import { describeFrame, type Finding, type Observation, type Place } from "./probe/place";
import { type Plan, planBreakpoints } from "./probe/plan";
import { type Outcome, runPlan } from "./probe/run-plan";
import { displayPath, parseProgram } from "./session/program";
import type { SessionOptions } from "./session/session";
import { previewAll, shorten } from "./session/snapshot";
import type { Location } from "./source/locate";
import { judge } from "./verdict/judge";

export interface DebugOptions extends SessionOptions {
  /** The pattern to test. Without one, the program is explored from its uncaught error. */
  pattern?: Pattern;
  /** `confirm` by default if there is a pattern. */
  mode?: Mode;
  /** The bug as it was reported. Places whose code shares its words rank first. */
  symptom?: string;
  /** These replace the places that the pattern's strategy proposes. */
  breakpoints?: Location[];
  /** Expressions to read at every hit. */
  watch?: string[];
}

const BUDGET = { confirm: 4, investigate: 8, explore: 0 };
const SAMPLE = { decisive: 6, perBreakpoint: 2, frames: 6, locals: 12, unwatched: 8 };

/** Runs a program once under a pattern's breakpoints, and says whether what they show bears the pattern out. */
export async function debugProgram(options: DebugOptions): Promise<Evidence> {
  const mode = options.mode ?? (options.pattern ? "confirm" : "explore");
  const pattern = mode === "explore" ? undefined : options.pattern;
  if (mode !== "explore" && !pattern) throw new DebuggerError(`there is no pattern to ${mode}. Name one, or explore.`);
  const program = parseProgram(options.command, options.cwd);
  const probe = pattern?.debugger.probe;
  const plan = planBreakpoints(program, {
    probe,
    symptom: options.symptom,
    locations: options.breakpoints,
    budget: BUDGET[mode],
  });
  const { observations, ...outcome } = await runPlan(program, plan, options);

  const finding = pattern
    ? qualify(judge(probe?.evidence, observations, program.cwd), plan, outcome)
    : explain(outcome);
  const where = ({ source, node }: Place) => ({
    file: displayPath(source.path, program.cwd),
    line: source.position(node).line,
  });
  return {
    schema_version: 1,
    mode,
    pattern: pattern ? { id: pattern.id, name: pattern.name } : null,
    verdict: finding.verdict,
    reason: finding.reason,
    next: nextStep(finding, pattern, plan, outcome),
    breakpoints: plan.spots.flatMap((places, index) =>
      places.slice(0, 1).map((place) => ({
        id: index + 1,
        ...where(place),
        code: shorten(place.source.lineText(where(place).line)),
        why: place.why,
        hits: observations.filter((each) => places.includes(each.place)).length,
      })),
    ),
    unwatched: plan.unwatched.slice(0, SAMPLE.unwatched).map((place) => `${where(place).file}:${where(place).line}`),
    hits: sampleHits(observations, finding, plan),
    ...outcome,
  };
}

type Ending = Omit<Outcome, "observations">;

/** Finding nothing refutes a pattern only if the program ran to its end and the likeliest places were all watched. */
function qualify(finding: Finding, { spots, unwatched }: Plan, { ending, error }: Ending): Finding {
  const doubt = (reason: string): Finding => ({ ...finding, verdict: "inconclusive", reason });
  if (spots.length === 0)
    return doubt("Nothing in the program's code fits the places that this pattern's strategy describes.");
  if (finding.verdict === "confirmed") return finding;
  if (error) return doubt(`${finding.reason} The program stopped early, with ${error.message}`);
  if (ending !== "exited")
    return doubt(`${finding.reason} The program was ended at the ${ending === "timed_out" ? "time" : "hit"} limit.`);
  const best = spots[0]?.[0]?.score ?? 0;
  if (finding.verdict === "refuted" && unwatched.some(({ score }) => score >= best)) {
    return doubt(`${finding.reason} Other places, as likely as these, had no breakpoint.`);
  }
  return finding;
}

function explain({ error, ending, exit_code }: Ending): Finding {
  const ended = ending === "exited" ? `exited with code ${exit_code}` : "was ended at its limit";
  const reason = error
    ? `The program threw in ${describeFrame(error.stack[0])}: ${error.message}`
    : `The program ${ended}, with no uncaught error.`;
  return { verdict: "inconclusive", reason, shownBy: [] };
}

function nextStep({ verdict }: Finding, pattern: Pattern | undefined, plan: Plan, { error }: Ending): string {
  if (!pattern) {
    return error
      ? "Find the first frame in which a value is wrong, then break where that value is set."
      : "Set a breakpoint where the wrong result first shows, and read the values there.";
  }
  if (verdict === "confirmed") return pattern.fix;
  if (verdict === "refuted")
    return "If the bug showed in this run, test the next pattern. If not, find a command that shows it.";
  const places = pattern.debugger.breakpoints.map(({ where, look_for }) => `${where} (${look_for})`).join("; ");
  return plan.spots.length === 0 ? `Choose the breakpoints yourself: ${places}` : pattern.debugger.isolate;
}

function sampleHits(observations: Observation[], { shownBy }: Finding, { spots }: Plan): Hit[] {
  const decisive = new Set([...shownBy.slice(0, SAMPLE.decisive - 2), ...shownBy.slice(-2)]);
  const counts = new Map<number, number>();
  return observations.flatMap((observation, index) => {
    const breakpoint = spots.findIndex((places) => places.includes(observation.place)) + 1;
    const count = (counts.get(breakpoint) ?? 0) + 1;
    counts.set(breakpoint, count);
    if (!decisive.has(observation) && count > SAMPLE.perBreakpoint) return [];
    const values = Object.entries(previewAll(observation.values)).filter(
      ([name, value]) => name.replaceAll("'", '"') !== value,
    );
    const locals = Object.entries(previewAll(observation.locals)).filter(
      ([name, value]) => !(name in observation.values || value.startsWith("<function")),
    );
    return {
      number: index + 1,
      breakpoint,
      decisive: decisive.has(observation),
      values: Object.fromEntries(values.map(([name, value]) => [shorten(name.replace(/\s+/g, " ")), value])),
      locals: Object.fromEntries(locals.slice(0, SAMPLE.locals)),
      stack: observation.stack.slice(0, SAMPLE.frames),
    };
  });
}
