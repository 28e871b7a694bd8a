import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, it } from "vitest";
import { scratch } from "../../../../test-support/scratch.js";

it("runs alike when it is moved, and when its code cache is unusable or missing", () => {
  const at = scratch();
  for (const path of ["dist/js/cli", "package.json"]) cpSync(packagePath(path), at(path), { recursive: true });
  const scenario = packagePath("scripts/warm-up/scenario.json");
  const run = (command) => execFileSync(process.execPath, [command, "run", scenario, "--json"], { encoding: "utf8" });
  const runCopy = () => run(at("dist/js/cli/tfsim.js"));
  const wanted = run(packagePath("dist/js/cli/tfsim.js"));
  const cache = at(`dist/js/cli/${readdirSync(at("dist/js/cli")).find((name) => name.endsWith(".cache"))}`);
  expect(runCopy()).toBe(wanted);
  writeFileSync(cache, "not bytecode");
  expect(runCopy()).toBe(wanted);
  rmSync(cache);
  expect(runCopy()).toBe(wanted);
});
