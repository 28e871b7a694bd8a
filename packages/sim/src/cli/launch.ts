#!/usr/bin/env node
// Runs the bundled command from the bytecode that the build saved. Under any other Node, it is compiled as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { packagePath } from "../package-path.js";

const filename = packagePath("dist/js/cli/main.js");
const cache = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`;
const script = new Script(`(function (require, __filename) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

/** For the build. */
export const saveCodeCache = (): void => writeFileSync(cache, script.createCachedData());

script.runInThisContext()(require, filename);
