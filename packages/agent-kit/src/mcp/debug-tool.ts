import { chooseMode, debugProgram } from "@faultpath/debugger";
import { type Location, openBank } from "@faultpath/pattern-bank/node";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { checkPlace, checkTarget, command, cwd, frame, place, values } from "./debug-target";
import type { Folders } from "./folders";
import { addTool, text } from "./tool";

const mode = z.enum(["confirm", "investigate", "explore"]);
const MAX_HITS = 12;
const OUTPUT_LENGTH = 1500;

export function addDebugTool(server: McpServer, folders: Folders, location: Location, closing: AbortSignal): void {
  addTool(server, {
    name: "debug",
    title: "Test a pattern in the running program",
    description:
      "Runs a Node or Python program once under a real debugger, with breakpoints from a pattern's strategy, and says " +
      "whether the values bear the pattern out. Give a pattern to confirm it, or only the symptom to let the classifier " +
      "choose. With neither, it explores from the uncaught error. The program really runs, with all its side effects.",
    effect: "runs_code",
    input: {
      command,
      cwd,
      pattern: text.optional().describe("Such as P03"),
      symptom: text.optional().describe("The bug as reported. It also steers the breakpoints"),
      mode: mode.optional().describe("confirm sets up to 4 breakpoints, and investigate up to 8"),
      breakpoints: z.array(place).max(8).optional().describe("These replace the proposed places"),
      watch: z.array(text).max(8).optional().describe("Expressions to read at each hit"),
      timeout_seconds: z.number().positive().max(600).default(45),
    },
    output: {
      mode,
      pattern: z.object({ id: z.string(), name: z.string() }).nullable(),
      verdict: z.enum(["confirmed", "refuted", "inconclusive"]).describe("For this run, at these breakpoints"),
      reason: z.string(),
      next: z.string(),
      breakpoints: z.array(
        z.object({
          id: z.number(),
          file: z.string(),
          line: z.number(),
          code: z.string(),
          why: z.string(),
          hits: z.number(),
        }),
      ),
      unwatched: z.array(z.string()).describe("Further places that fit the strategy"),
      hits: z.array(
        z.object({
          number: z.number(),
          breakpoint: z.number(),
          decisive: z.boolean(),
          values,
          locals: values,
          stack: z.array(frame),
        }),
      ),
      error: z.object({ message: z.string(), stack: z.array(frame.extend({ locals: values.optional() })) }).nullable(),
      ending: z.enum(["exited", "timed_out", "hit_limit"]),
      exit_code: z.number().nullable(),
      output: z.string(),
    },
    async run({ command, symptom, watch, ...input }, cancelled) {
      const cwd = checkTarget(folders, command, input.cwd);
      const chosen = chooseMode(await openBank(location), { patternId: input.pattern, symptom });
      const evidence = await debugProgram({
        command,
        cwd,
        symptom,
        watch,
        pattern: chosen.pattern,
        mode: input.mode ?? chosen.mode,
        breakpoints: input.breakpoints?.map((each) => checkPlace(folders, cwd, each)),
        timeoutMs: input.timeout_seconds * 1000,
        signal: AbortSignal.any([cancelled, closing]),
      });
      const hits = evidence.hits.filter(({ decisive }, index) => decisive || index < MAX_HITS);
      return { ...evidence, hits, output: evidence.output.slice(-OUTPUT_LENGTH) };
    },
  });
}
