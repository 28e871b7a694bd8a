// Installs the dependencies when they are missing or out of date, so that a fresh clone needs only Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const installed = "node_modules/.pnpm/lock.yaml";
if (!existsSync(installed) || readFileSync(installed, "utf8") !== readFileSync("pnpm-lock.yaml", "utf8")) {
  execSync("npx --yes pnpm@10.34.10 install --frozen-lockfile --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
