import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^@tfsim\/(\w+)\/(.*)\.js$/, replacement: `${packages}/$1/src/$2.ts` }] },
  test: {
    include: ["packages/*/test/**/*.test.ts", "property-tests/**/*.test.ts"],
    // Nothing keeps state between tests, and loading the source once a worker halves the run.
    isolate: false,
    maxWorkers: "100%",
    // As the command does for a search: deep inlining costs more to compile than it saves.
    execArgv: ["--max-inlined-bytecode-size-cumulative=120"],
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
  },
});
