import { compositions } from "../generated/compositions";
import { guides } from "../generated/guides";
import { patterns as builtInPatterns } from "../generated/patterns";
import { postmortems } from "../generated/postmortems";
import { scenarios } from "../generated/scenarios";
import { starterCatalog } from "../generated/starterCatalog";
import { tiers } from "../generated/tiers";
import type { Pattern } from "../knowledge/pattern-schema";
import type { Trajectory } from "../memory/trajectory-schema";
import { fenced, page } from "./blocks";
import {
  compositionPage,
  patternPage,
  postmortemPage,
  scenarioPage,
  solutionPage,
  tierPage,
  trajectoryPage,
} from "./pages";

/** One piece of the bank's knowledge, as a page of Markdown. */
export interface BankDocument {
  id: string;
  kind: "pattern" | "composition" | "tier" | "scenario" | "solution" | "postmortem" | "trajectory" | "guide";
  title: string;
  markdown: string;
}

function guideOf([file, text]: [string, string]): BankDocument {
  const id = file.replace(/\.\w+$/, "");
  const title = text.slice(0, text.indexOf("\n")).replace("# ", "");
  return { id, kind: "guide", title, markdown: file.endsWith(".md") ? text : page(title, [fenced("yaml", text)], {}) };
}

/** All that the bank knows. The defaults are the built-in patterns and the starter catalog. */
export function listDocuments({
  patterns = builtInPatterns,
  trajectories = starterCatalog,
}: {
  patterns?: readonly Pattern[];
  trajectories?: readonly Trajectory[];
} = {}): BankDocument[] {
  const of = (kind: BankDocument["kind"], id: string, title: string, markdown: string) => ({
    id,
    kind,
    title,
    markdown,
  });
  const labelled = (title: string, isExample: boolean) => (isExample ? `${title} (worked example)` : title);
  return [
    ...patterns.map((one) => of("pattern", one.id, one.name, patternPage(one))),
    ...compositions.map((one) => of("composition", one.id, one.name, compositionPage(one))),
    ...tiers.map((one) => of("tier", one.id, one.scope, tierPage(one))),
    ...scenarios.map((one) => of("scenario", one.id, one.name, scenarioPage(one))),
    ...scenarios.map((one) => of("solution", `${one.id}-solution`, one.name, solutionPage(one))),
    ...postmortems.map((one) => of("postmortem", one.id, labelled(one.title, true), postmortemPage(one))),
    ...trajectories.map((one) =>
      of("trajectory", one.id, labelled(one.title, one.scope === "example"), trajectoryPage(one)),
    ),
    ...Object.entries(guides).map(guideOf),
  ];
}
