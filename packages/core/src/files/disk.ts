import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { memoized } from "../cached.js";
import { InputError } from "../diagnostics.js";
import { onDisk, readBytes } from "./bytes.js";
import type { FileSystem } from "./file-system.js";
import { exists, isModule, namesIn } from "./looks.js";

export interface DiskOptions {
  /** Folders outside the module's repository that may be read too. */
  readonly allowRead?: readonly string[] | undefined;
}

/** Where a path leads once symbolic links are followed, as far as it exists. */
export function realPath(path: string): string {
  const missing: string[] = [];
  let existing = path;
  for (; !exists(existing) && dirname(existing) !== existing; existing = dirname(existing)) {
    missing.push(basename(existing));
  }
  return join(realpathSync.native(existing), missing.reverse().join(sep));
}

/** The nearest folder with a `.git` in it, or `directory` itself when it is in no repository. */
export function repositoryOf(directory: string): string {
  for (let folder = directory; ; folder = dirname(folder)) {
    if (exists(join(folder, ".git"))) return folder;
    if (dirname(folder) === folder) return directory;
  }
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

const LONGEST_PATH = 4096;

/** The files below the repository that holds `directory`. Each is read once, so that every run sees the same. */
export function diskFiles(directory: string, { allowRead = [] }: DiskOptions = {}): FileSystem {
  const root = resolve(directory);
  if (!exists(root)) throw new InputError("there is no such folder", directory);
  if (!statSync(root).isDirectory()) throw new InputError("this is a file; give the folder that holds it", directory);
  const readable = new Set([repositoryOf(realPath(root)), ...allowRead.map((folder) => realPath(resolve(folder)))]);

  const locate = memoized((path) => {
    if (path.length > LONGEST_PATH) throw new InputError(`a path is longer than ${LONGEST_PATH} characters`);
    const real = onDisk(path, () => realPath(resolve(root, path)));
    if ([...readable].some((folder) => isWithin(folder, real))) return real;
    throw new InputError(
      "it is outside the module's repository; pass its folder to --allow-read to read it",
      path,
      undefined,
      "outside-repository",
    );
  });
  const kindOf = memoized((path) => {
    const real = locate(path);
    if (!exists(real)) return undefined;
    return onDisk(path, () => statSync(real)).isDirectory() ? "directory" : "file";
  });

  return {
    root,
    kindOf,
    read: memoized((path) => kindOf(path) && readBytes(locate(path), path)),
    list: memoized((path) => (kindOf(path) === "directory" ? onDisk(path, () => namesIn(locate(path))) : [])),
    realPath: locate,
    admit(folder) {
      const path = resolve(root, folder);
      if (!exists(path) || !statSync(path).isDirectory()) return;
      // Calling a folder that is no module, such as the home folder, must not open it.
      if (onDisk(folder, () => isModule(path))) readable.add(repositoryOf(realPath(path)));
    },
  };
}
