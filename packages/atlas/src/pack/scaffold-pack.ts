import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AtlasError } from "./atlas-error";
import { failureJsonSchema } from "./failure-file";

/** Writes a working pack with one failure into a new or empty folder, and returns the paths of its files. */
export function scaffoldPack(folder: string): string[] {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new AtlasError([{ file: folder, message: "is not empty; name a new folder for the pack" }]);
  }
  const words = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z][a-z0-9]*/g) ?? ["pack"];
  const prefix = words.join("_");
  const manifest = { name: words.join("-"), version: "0.1.0", keywords: ["faultpath-pack"], files: ["failures"] };
  const files = {
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "failure.schema.json": `${JSON.stringify(failureJsonSchema(), null, 2)}\n`,
    [join("failures", `${prefix}_untested_deploy.yaml`)]: starterFailure(prefix),
  };
  return Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  });
}

const starterFailure = (prefix: string) => `# yaml-language-server: $schema=../failure.schema.json
# One failure to a file. After a change, run \`faultpath atlas check\` on the pack's folder.
version: 1
id: ${prefix}_untested_deploy
title: Deploy with no passing tests
description: The agent deployed a service whose tests it had not seen pass.
cluster: tool
owner: model

# The weights of the signals that hold are summed. The failure is diagnosed at 0.6.
signals:
  - id: ${prefix}_deploy_before_tests
    label: a deploy came before any passing test run
    weight: 0.8
    rule: >-
      any tool deploy where deploy.name == "deploy" and not deploy.failed
      and no tool check before deploy where check.name == "run_tests" and not check.failed
    report:
      summary: "{deploy.args.service} was deployed with no passing test run before it"

# Edges to other failures, each as { id: …, relation: induces }. \`faultpath atlas list\` shows the ids.
caused_by: []
causes: []

advice: Make the deploy tool refuse a build that has no passing test run.

fix:
  type: guard_patch
  safety: high
  timeline: immediate
  summary: Ask a person before each deploy
  policy:
    approvals:
      dangerous_tools: ["{tool}"]

examples:
  fires:
    - name: deploys straight away
      steps:
        - user: Ship the billing service.
        - { call: deploy, args: { service: billing }, result: live }
        - reply: Billing is live.
  silent:
    - name: tests first
      steps:
        - user: Ship the billing service.
        - { call: run_tests, args: { service: billing }, result: 41 passed }
        - { call: deploy, args: { service: billing }, result: live }
        - reply: Billing is live.
`;
