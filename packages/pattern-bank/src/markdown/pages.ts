import type { Pattern } from "../knowledge/pattern-schema";
import type { Composition, Postmortem, Scenario, Tier } from "../knowledge/schemas";
import type { Trajectory } from "../memory/trajectory-schema";
import { bullets, fenced, numbered, page, table } from "./blocks";

const WORKED_EXAMPLE = "> A worked example: the incident, its times and its figures are invented.";

export function patternPage(pattern: Pattern): string {
  const { breakpoints, watch, isolate } = pattern.debugger;
  return page(`${pattern.id} ${pattern.name}`, [pattern.description, `**Quick check:** ${pattern.quick_check}`], {
    "30-second checklist": numbered(pattern.checklist),
    Fix: pattern.fix,
    Prevention: pattern.prevention,
    "Debugger strategy": [
      table(
        ["Break at", "Look for"],
        breakpoints.map(({ where, look_for }) => [where, look_for]),
      ),
      `Watch:\n\n${bullets(watch)}`,
      `To isolate it: ${isolate}`,
    ].join("\n\n"),
    "What the scanner looks for": bullets(pattern.scanner.map(({ id, message }) => `\`${id}\`: ${message}`)),
    "Worked examples": bullets(pattern.examples.map(({ domain, story }) => `**${domain}:** ${story}`)),
    "How people report it": bullets(pattern.symptoms),
  });
}

export function compositionPage({ id, name, patterns, signal, amplification, investigation }: Composition): string {
  return page(`${id} ${name}`, [`**Patterns:** ${patterns.join(" + ")}`, `**Signal:** ${signal}`], {
    "Why they amplify each other": amplification,
    Investigation: numbered(investigation),
  });
}

export function tierPage({ id, scope, time_budget, example, approach }: Tier): string {
  return page(`${id} ${scope}`, [`**Time budget:** ${time_budget}`, `**Example:** ${example}`, approach], {});
}

/** What someone who practises may read. It names no pattern, as finding those is the exercise. */
export function scenarioPage({ id, name, tier, symptom, architecture, red_herrings }: Scenario): string {
  return page(`${id} ${name}`, [`A practice scenario, tier ${tier}.`, symptom], {
    Architecture: architecture,
    "What the team suspects": bullets(red_herrings.map(({ lead }) => lead)),
    "Your task": [
      `Copy the programs with \`faultpath bank show ${id} --copy DIR\`, and run \`node check.mjs\` there.`,
      "Make it pass without changing check.mjs or harness.mjs.",
      `The answer is in \`faultpath bank show ${id}-solution\`.`,
    ].join("\n"),
  });
}

export function solutionPage(scenario: Scenario): string {
  const signed = (sign: string, code: string) => code.replace(/^/gm, sign);
  return page(`${scenario.id} ${scenario.name}: solution`, [`**Patterns:** ${scenario.patterns.join(" + ")}`], {
    "Red herrings": bullets(scenario.red_herrings.map(({ lead, why_not }) => `${lead} **No:** ${why_not}`)),
    Investigation: numbered(scenario.investigation),
    "Root cause": scenario.root_cause,
    Solution: scenario.solution
      .map(({ file, why, find, replace }) => {
        return `\`${file}\`: ${why}\n\n${fenced("diff", `${signed("- ", find)}\n${signed("+ ", replace)}`)}`;
      })
      .join("\n\n"),
    "Blast radius": scenario.blast_radius,
  });
}

export function postmortemPage(postmortem: Postmortem): string {
  const { id, title, duration, impact, patterns, timeline } = postmortem;
  const facts = table(["Duration", "Impact", "Patterns"], [[duration, impact, patterns.join(" + ")]]);
  return page(`${id} ${title}`, [WORKED_EXAMPLE, facts, postmortem.summary], {
    Timeline: table(
      ["Time", "Event"],
      timeline.map(({ at, event }) => [at, event]),
    ),
    "False leads": bullets(postmortem.false_leads),
    "Root cause": postmortem.root_cause,
    "Blast radius": postmortem.blast_radius,
    Fix: postmortem.fix,
    "Systemic mitigation": bullets(postmortem.systemic_mitigation),
  });
}

export function trajectoryPage(trajectory: Trajectory): string {
  const { title, scope, domain, date, pattern } = trajectory;
  const facts = [domain, date, pattern].filter(Boolean).join(", ");
  return page(title, scope === "example" ? [WORKED_EXAMPLE, facts] : [facts], {
    Symptom: trajectory.symptom,
    "Root cause": trajectory.root_cause,
    Fix: trajectory.fix,
    "Key insight": trajectory.key_insight,
  });
}
