// Installs the dependencies when they are missing or out of date, so that a fresh clone needs only Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const installed = "node_modules/.pnpm/lock.yaml";
const isCurrent = process.argv.includes("--if-missing")
  ? existsSync("node_modules/esbuild")
  : existsSync(installed) && readFileSync(installed, "utf8") === readFileSync("pnpm-lock.yaml", "utf8");

if (!isCurrent) {
  // `npm install --global` from git, as pre-commit runs it, installs nothing for the build and hands its flag down.
  const env = { ...process.env, npm_config_global: "false" };
  execSync("npx --yes pnpm@10.34.10 install --frozen-lockfile --ignore-scripts", { env, stdio: ["ignore", 2, 2] });
}
