// What is in api/ must keep working in every later release. After adding to it, run `npm run api`.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { startServer } from "@faultpath/server";
import { Command } from "commander";
import { expect, it, onTestFinished } from "vitest";
import { declareAll } from "../../apps/cli/src/program";
import { tempFolder } from "../cli";
import { repo } from "../needs";
import { clientOf } from "../server";
import { workspaces } from "../workspaces";
import { describeCommands } from "./commands";
import { describeDeclarations } from "./declarations";

const libraries = workspaces.filter(({ manifest }) => manifest.exports);
const reportOf = ({ folder }) => `${basename(folder)}.api.ts`;

it.each(libraries)("$manifest.name declares what its report says", async (library) => {
  await expect(describeDeclarations(library)).toMatchFileSnapshot(repo("api", reportOf(library)));
});

it("no package with a report has gone", () => {
  const reports = readdirSync(repo("api")).filter((file) => file.endsWith(".api.ts"));
  expect(libraries.map(reportOf)).toEqual(expect.arrayContaining(reports));
});

it("the commands and flags are those of the report", async () => {
  const program = new Command("faultpath");
  declareAll(program);
  await expect(describeCommands(program)).toMatchFileSnapshot(repo("api", "commands.txt"));
});

it("the HTTP routes are those of the report", async () => {
  const server = await startServer({ db: join(tempFolder(), "runs.db"), port: 0, threads: 0 });
  onTestFinished(() => server.close());
  const { body } = await clientOf(server.url).get("/openapi.json");
  // The version moves with every release.
  const routes = { ...body, info: { ...body.info, version: "*" } };
  await expect(`${JSON.stringify(routes, null, 2)}\n`).toMatchFileSnapshot(repo("api", "openapi.json"));
});
