import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { tempFolder } from "../cli";
import { workspaces } from "../workspaces";
import { run } from "./programs";

export const tarballs = inject("tarballs");

/** A package and the siblings that it needs, however indirectly. */
export function withSiblings(name) {
  const { dependencies = {} } = workspaces.find(({ manifest }) => manifest.name === name).manifest;
  const siblings = Object.keys(dependencies).filter((dependency) => dependency in tarballs);
  return [...new Set([name, ...siblings.flatMap(withSiblings)])].sort();
}

export const npmInstall = (args, cwd) =>
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...args], cwd);

export const newProject = (files = {}) =>
  tempFolder({ "package.json": '{ "name": "app", "private": true, "type": "module" }', ...files });

/** A new project that has installed these tarballs, and nothing else of ours from anywhere. */
export function install(names, files) {
  const folder = newProject(files);
  npmInstall(
    names.map((name) => tarballs[name]),
    folder,
  );
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const ours = Object.entries(packages).filter(([path]) => /node_modules\/(@faultpath\/[^/]+|faultpath)$/.test(path));
  expect(ours.map(([, { resolved }]) => resolved.slice(0, 5))).toEqual(names.map(() => "file:"));
  return folder;
}

export const bin = (folder, name) => join(folder, "node_modules", ".bin", name);
