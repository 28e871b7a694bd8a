#!/usr/bin/env node
// Runs the command from a clone, which it builds first if need be. The action and the pre-commit hooks start here.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const cwd = new URL("..", import.meta.url);
if (!existsSync(new URL("dist/build-id", cwd))) {
  for (const step of [["scripts/install.mjs"], ["scripts/build.mjs", "--fast"]]) {
    execFileSync(process.execPath, step, { cwd, stdio: ["ignore", 2, 2] });
  }
}
await import("../dist/js/cli/tfsim.js");
