// The first release, built from this repository's history, as a baseline.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { inRepository } from "./processes.mjs";

const FIRST_RELEASE = "c8f0bba";

/** The paths of its command and its library. It is built once. */
export function firstRelease() {
  const cwd = inRepository(`.tools/release-${FIRST_RELEASE}`);
  const [command, library] = ["dist/js/cli/tfsim.js", "dist/js/lib/index.js"].map((path) => join(cwd, path));
  if (!existsSync(command)) {
    mkdirSync(cwd, { recursive: true });
    const file = join(cwd, "source.tar");
    execFileSync("git", ["archive", "--output", file, FIRST_RELEASE], { cwd: inRepository(".") });
    extract({ file, cwd, sync: true });
    execFileSync("npm", ["run", "build", "--", "--fast"], { cwd, stdio: "ignore" });
  }
  return { command, library };
}
