import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";

const KINDS = [
  { name: "terraform", profile: "terraform", variable: "TFSIM_TERRAFORM" },
  { name: "tofu", profile: "opentofu", variable: "TFSIM_TOFU" },
] as const;

/**
 * The real binaries, for `describe.each(BINARIES)` with `it.skipIf(binary.missing)`. Each is named by its variable, or
 * else lies in .tools/bin. A variable that names nothing fails the tests, and does not skip them.
 */
export const BINARIES = KINDS.map(({ name, profile, variable }) => {
  const given = process.env[variable];
  const path = given ? resolve(given) : packagePath(`.tools/bin/${name}`);
  const missing = !given && !existsSync(path);
  if (missing)
    process.stderr.write(`Skipping the tests that need ${name}: set ${variable}, or put it in .tools/bin.\n`);
  return { name, profile, path, missing };
});
