import { defineConfig } from "vitest/config";

// `npm run check:packages`: what users install, tried outside the checkout. It needs the npm registry.
export default defineConfig({
  test: {
    include: ["testing/packaging/*.check.ts"],
    globalSetup: "testing/packaging/pack.ts",
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
