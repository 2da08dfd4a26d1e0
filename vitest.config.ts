import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");

export default defineConfig({
  resolve: {
    // Tests run against the source, so that no library has to be built first.
    alias: [
      { find: /^@faultpath\/server$/, replacement: `${root}apps/server/src/index.ts` },
      { find: /^@faultpath\/server\/(.+)$/, replacement: `${root}apps/server/src/$1.ts` },
      { find: /^@faultpath\/([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@faultpath\/([^/]+)\/(.+)$/, replacement: `${root}packages/$1/src/$2.ts` },
      { find: /^#testing\/(.+)$/, replacement: `${root}testing/$1.ts` },
    ],
  },
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "testing/**/*.test.ts"],
    setupFiles: ["testing/setup.ts"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
