#!/usr/bin/env node
// Runs the bundled command from the bytecode that the build saved. Under any other Node, it is compiled as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { v8 } from "@tfsim/core/lazy-libraries.js";
import { packagePath } from "@tfsim/core/package-path.js";

const BUNDLE = "dist/js/cli/main.js";
const filename = packagePath(BUNDLE);
// A search needs much more of the code than other commands do, and they should not wait for it.
const use = ["check", "rehearse"].includes(process.argv[2] ?? "") ? "search" : "run";
// A search has thousands of warm functions and no hot one, so deep inlining costs more to compile than it saves.
if (use === "search") v8().setFlagsFromString("--max-inlined-bytecode-size-cumulative=120");
const cache = `${filename}.${use}-${process.version}-${process.platform}-${process.arch}.cache`;
const script = new Script(`(function (require, __filename) {${readFileSync(filename, "latin1")}\n})`, {
  // The cache holds this name, so it must not be a path on the machine that built it.
  filename: `tfsim/${BUNDLE}`,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

/** For the build. */
export const saveCodeCache = (): void => writeFileSync(cache, script.createCachedData());

script.runInThisContext()(require, filename);
