const below = ["atlas", "trace", "policy", "formats", "matcher", "resolver", "guardrails", "autofix", "gate"];

/** What each library may import. docs/architecture.md gives the reasons. */
const mayImport = {
  atlas: [],
  trace: [],
  policy: [],
  "pattern-bank": [],
  formats: ["trace"],
  matcher: ["atlas", "trace", "policy"],
  resolver: ["atlas"],
  guardrails: ["trace", "policy"],
  debugger: ["pattern-bank"],
  autofix: ["atlas", "resolver", "policy"],
  gate: ["atlas", "resolver", "autofix"],
  pipeline: [...below, "pattern-bank", "debugger"],
  report: [...below, "pattern-bank", "debugger", "pipeline"],
  store: ["trace", "pipeline"],
  "agent-kit": [...below, "pattern-bank", "debugger", "pipeline", "report"],
};

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([name, allowed]) =>
      forbid(
        `imports-of-${name}`,
        { path: `^packages/${name}/` },
        { path: "^(packages|apps)/", pathNot: `^packages/(${[name, ...allowed].join("|")})/` },
      ),
    ),
    forbid(
      "public-entry-points-only",
      { path: "^((?:packages|apps)/[^/]+)/" },
      { path: "^(packages|apps)/", pathNot: "^$1/", dependencyTypesNot: ["aliased-tsconfig"] },
    ),
    forbid(
      "report-imports-types-only",
      { path: "^packages/report/" },
      { path: "^packages/", pathNot: "^packages/report/", dependencyTypesNot: ["type-only"] },
    ),
    forbid(
      "no-node-api",
      { path: "^packages/(trace|matcher|resolver|autofix|gate)/src/" },
      { dependencyTypes: ["core"] },
    ),
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("no-undeclared-dependencies", { path: "/src/" }, { dependencyTypes: ["npm-no-pkg", "npm-unknown"] }),
    forbid("no-unresolved-imports", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: ["\\.test\\.ts$", "^(packages|apps)/[^/]+/(?!src|node_modules)"] },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
