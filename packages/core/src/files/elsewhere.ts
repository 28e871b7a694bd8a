// Files that whoever applies a module has, and a checkout of it cannot have.
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { cached, memoized } from "../cached.js";
import { InputError, ifUsable } from "../diagnostics.js";
import { isSlipFor } from "../nearest-name.js";
import { isWithin, realPath } from "./disk.js";
import type { FileSystem } from "./file-system.js";
import { exists, noteLook } from "./looks.js";
import { repositoryAround } from "./revision.js";

const PACKAGE = /\.(?:zip|jar|war|tgz|tar\.gz)$/;
const GIT_CRYPT = Buffer.from("\0GITCRYPT\0");
const SUBMODULE_PATH = /^\s*path\s*=\s*(.+?)\s*$/gm;

export function isEncrypted(files: FileSystem, path: string): boolean {
  const bytes = ifUsable(() => (files.kindOf(path) === "file" ? files.read(path) : undefined));
  return bytes !== undefined && GIT_CRYPT.equals(bytes.subarray(0, GIT_CRYPT.length));
}

function isOutside(files: FileSystem, path: string): boolean {
  try {
    files.kindOf(path);
    return false;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.code === "outside-repository";
  }
}

function isInAbsentSubmodule(files: FileSystem, top: string, path: string): boolean {
  const listing = Buffer.from(ifUsable(() => files.read(join(top, ".gitmodules"))) ?? []).toString();
  return [...listing.matchAll(SUBMODULE_PATH)].some(([, folder = ""]) => {
    const submodule = join(top, folder);
    return isWithin(submodule, path) && ifUsable(() => files.list(submodule))?.length === 0;
  });
}

export function isLeftOutByGit(files: FileSystem, path: string): boolean {
  const real = ifUsable(() => files.realPath?.(path));
  const repository = real === undefined ? undefined : repositoryAround(files.root);
  if (!real || !repository || !isWithin(repository.top, real)) return false;
  if (isInAbsentSubmodule(files, repository.top, real)) return true;
  noteLook("contents", join(repository.top, ".git/info/exclude"));
  for (let folder = real; folder !== repository.top; folder = dirname(folder))
    noteLook("contents", resolve(folder, "../.gitignore"));
  return ifUsable(() => repository.ignores(relative(repository.top, real).replaceAll(sep, "/"))) === true;
}

/** In a folder that is absent beside the repository. If the repository has one of that name, a `..` is one too many. */
export function isInAbsentCheckout(files: FileSystem, path: string): boolean {
  const top = files.realPath && repositoryAround(files.root)?.top;
  if (!top) return false;
  const steps = relative(top, resolve(realPath(files.root), path)).split(sep);
  const name = steps.findIndex((step) => step !== "..");
  if (name <= 0) return false;
  return !exists(join(top, ...steps.slice(0, name + 1))) && !exists(join(top, steps[name] as string));
}

/** A build may make it, unless it is a slip for a package that lies in the same folder. */
function isUnbuilt(files: FileSystem, path: string): boolean {
  if (!PACKAGE.test(path)) return false;
  const packages = (ifUsable(() => files.list(dirname(path))) ?? []).filter((name) => PACKAGE.test(name));
  return !packages.some((name) => isSlipFor(basename(path), name));
}

const answersFor = cached((files: FileSystem) =>
  memoized((path) => {
    if (isOutside(files, path) || isEncrypted(files, path)) return true;
    const isAbsent = ifUsable(() => files.kindOf(path) === undefined) === true;
    return isAbsent && (isUnbuilt(files, path) || isLeftOutByGit(files, path));
  }),
);

/** It may not be read, is encrypted, or is absent for a reason. A path that is only misspelt is none of these. */
export const isElsewhere = (files: FileSystem, path: string): boolean =>
  answersFor(files)(path.startsWith("~/") ? join(homedir(), path.slice(2)) : path);

/** Terragrunt writes a folder's provider blocks only when it runs. */
export function usesTerragrunt(files: FileSystem): boolean {
  const repository = files.realPath && repositoryAround(files.root);
  if (!repository) return false;
  const listed = ifUsable(() => repository.files(["*terragrunt.hcl"])) ?? [];
  return listed.some((path) => exists(join(repository.top, path)));
}

/** The same files, but that no folder lists those that git-crypt has encrypted. */
export const withoutEncrypted = (files: FileSystem): FileSystem => ({
  ...files,
  list: (folder) => files.list(folder).filter((name) => !isEncrypted(files, join(folder, name))),
});
