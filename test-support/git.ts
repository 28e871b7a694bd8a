import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { withoutRepository } from "@tfsim/core/files/git.js";

const ENV = { ...withoutRepository(process.env), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const SETTINGS = [
  "user.name=Test",
  "user.email=test@example.com",
  "init.defaultBranch=main",
  "protocol.file.allow=always",
];

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync("git", [...SETTINGS.flatMap((it) => ["-c", it]), ...args], { cwd, env: ENV, stdio: "pipe" })
    .toString()
    .trim();

/** Null removes a file. */
export function writeFiles(folder: string, files: Record<string, string | null>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (text === null) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
}

/** Commits all that the folder then holds, in a repository that is made if need be, and gives the commit. */
export function commit(folder: string, files: Record<string, string | null> = {}): string {
  writeFiles(folder, files);
  git(folder, "init", "--quiet");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=A change");
  return git(folder, "rev-parse", "HEAD");
}
