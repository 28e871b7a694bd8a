import { execFile } from "node:child_process";
import { readdirSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { devNull } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { leadsOutside, type PackageAddress, withoutCredentials } from "@tfsim/core/config/remote/address.js";
import type { Environment } from "@tfsim/core/config/remote/cache.js";
import { withoutRepository } from "@tfsim/core/files/git.js";
import { DownloadFailure } from "./failure.js";
import { TIME_LIMIT } from "./http.js";

/** Other transports, such as `ext::`, run a program that the address names. */
const TRANSPORTS = ["https", "http", "ssh", "git", "file"];

/** Neither the login nor the host may pass for an option of ssh. */
const ADDRESS = new RegExp(`^(?:${TRANSPORTS.join("|")})://(?!-)(?:[^/@\\s]+@)?(?!-)[\\w.:[\\]-]*/[^\\p{Cc}]*$`, "u");

/** One branch, tag or commit: no option, and nothing that git would take for a refspec or a range. */
const REF = /^(?![-+])[^\p{Cc}\s:*?[\\^~]+$/u;

type Git = (...args: string[]) => Promise<string>;

function gitIn(repository: string, files: string, inherited: Environment): Git {
  const env = {
    ...withoutRepository(inherited),
    ...{ GIT_DIR: repository, GIT_WORK_TREE: files, GIT_ALLOW_PROTOCOL: TRANSPORTS.join(":") },
    ...{ GIT_TERMINAL_PROMPT: "0", GIT_LFS_SKIP_SMUDGE: "1" },
  };
  return async (...args) => {
    try {
      const options = { cwd: files, env, timeout: TIME_LIMIT };
      return (await promisify(execFile)("git", ["-c", `core.hooksPath=${devNull}`, ...args], options)).stdout.trim();
    } catch (error) {
      const { code, stderr = "" } = error as NodeJS.ErrnoException & { readonly stderr?: string };
      const said = withoutCredentials(stderr.split("\n")[0] ?? "") || "it did not finish";
      throw new DownloadFailure(code === "ENOENT" ? "git is not installed" : `git failed: ${said}`);
    }
  };
}

/** A server gives one commit only by a whole name, so a short hash needs the whole history. */
async function fetchCommit(git: Git, url: string, ref: string): Promise<string> {
  try {
    await git("fetch", "--quiet", "--depth=1", "--", url, ref);
    return "FETCH_HEAD";
  } catch (error) {
    if (!/^[\da-f]{4,64}$/i.test(ref)) throw error;
  }
  await git("fetch", "--quiet", "--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*");
  return git("rev-parse", "--verify", "--quiet", `${ref}^{commit}`).catch(() => {
    throw new DownloadFailure(`the repository has no commit ${ref}`);
  });
}

function leadsWithin(top: string, link: string): boolean {
  try {
    return !leadsOutside(relative(top, realpathSync.native(link)));
  } catch {
    return false;
  }
}

function removeStrayLinks(top: string, folder = top): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) removeStrayLinks(top, path);
    else if (entry.isSymbolicLink() && !leadsWithin(top, path)) unlinkSync(path);
  }
}

/** Puts the files of one commit in the empty folder `files`. */
export async function checkOut({ url, query }: PackageAddress, files: string, env: Environment): Promise<void> {
  const ref = new URLSearchParams(query).get("ref") || "HEAD";
  if (!ADDRESS.test(url))
    throw new DownloadFailure(`a git address is a URL that starts with one of ${TRANSPORTS.join(", ")}`);
  if (!REF.test(ref)) throw new DownloadFailure(`${JSON.stringify(ref)} is no branch, tag or commit`);
  const repository = `${files}.git`;
  const git = gitIn(repository, files, env);
  await git("init", "--quiet", "--template=");
  await git("checkout", "--quiet", "--detach", await fetchCommit(git, url, ref));
  rmSync(repository, { recursive: true, force: true });
  removeStrayLinks(realpathSync.native(files));
}
