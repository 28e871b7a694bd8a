// These run the built command, so `npm run build` comes first.
import { type SpawnOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { packagePath } from "@tfsim/core/package-path.js";

export const TFSIM = packagePath("dist/js/cli/tfsim.js");

export const tfsimIn = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [TFSIM, ...args], { cwd, encoding: "utf8" });

export const tfsim = (...args: string[]) => tfsimIn(".", ...args);

/** Does not wait for it. `env` is laid over this process's own. */
export function startTfsim(args: string[], cwd = ".", env: SpawnOptions["env"] = {}) {
  const options = { cwd, env: { ...process.env, ...env } };
  const child = spawn(process.execPath, [TFSIM, ...args], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}
