import { existsSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { memoized } from "../cached.js";
import { InputError, ifUsable } from "../diagnostics.js";
import { crypto } from "../lazy-libraries.js";
import { type DiskOptions, diskFiles, isWithin, realPath, repositoryOf } from "./disk.js";
import type { FileSystem } from "./file-system.js";
import { Repository, type TreeEntry } from "./git.js";

const MOST_LINKS = 40;

/** The repository that holds a folder, which need not exist any more. Nothing if there is none. */
export function repositoryAround(directory: string): Repository | undefined {
  const top = repositoryOf(realPath(resolve(directory)));
  return existsSync(join(top, ".git")) ? new Repository(top) : undefined;
}

/** Whether git would store these bytes as that object. */
function isStoredAs(bytes: Buffer, { hash }: TreeEntry): boolean {
  const digest = crypto().createHash(hash.length === 40 ? "sha1" : "sha256");
  return digest.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === hash;
}

/** Whether a file of the working tree is that object, checked out. Git may have given it Windows' line ends. */
function isCheckedOut(bytes: Uint8Array, entry: TreeEntry): boolean {
  const raw = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isStoredAs(raw, entry)) return true;
  return (
    raw.includes("\r\n") && isStoredAs(Buffer.from(raw.toString("latin1").replaceAll("\r\n", "\n"), "latin1"), entry)
  );
}

/** What one commit holds, by absolute path, with each submodule at the commit that it is pinned to. */
class Snapshot {
  readonly #entries = new Map<string, TreeEntry & { readonly repository: Repository }>();
  readonly #names = new Map<string, string[]>();
  readonly #ignored = new Set<string>();

  constructor(repository: Repository, commit: string) {
    this.#add(repository, commit);
  }

  entryAt(path: string): (TreeEntry & { readonly repository: Repository }) | undefined {
    const entry = this.#entries.get(path);
    if (entry?.kind !== "submodule" || !existsSync(join(path, ".git"))) return entry;
    const inner = new Repository(path);
    this.#add(inner, inner.commit(entry.hash));
    return this.#entries.get(path);
  }

  namesIn(folder: string): readonly string[] {
    return this.#names.get(folder) ?? [];
  }

  /** What no commit holds, such as installed modules and private tfvars, is the same for every revision. */
  isUnversioned(path: string): boolean {
    return !this.#entries.has(path) && (this.#ignored.has(path) || path.endsWith(`${sep}.terraform`));
  }

  #add(repository: Repository, commit: string): void {
    const { top } = repository;
    const list = (path: string): void => {
      const folder = join(top, posix.dirname(path));
      if (!this.#names.has(folder)) this.#names.set(folder, []);
      this.#names.get(folder)?.push(posix.basename(path));
    };
    this.#entries.set(top, { kind: "directory", hash: commit, repository });
    for (const [path, entry] of repository.entries(commit)) {
      this.#entries.set(join(top, path), { ...entry, repository });
      list(path);
    }
    for (const path of repository.ignored()) {
      this.#ignored.add(join(top, path));
      if (!this.#entries.has(join(top, path))) list(path);
    }
  }
}

/** Where a path leads. With `onDisk`, the revision has no say in what is there. */
interface Place {
  readonly path: string;
  readonly onDisk: boolean;
}

/** The files as they were at a revision of the repository that holds `directory`. They keep their paths of today. */
export function revisionFiles(directory: string, revision: string, options: DiskOptions = {}): FileSystem {
  const repository = repositoryAround(directory);
  if (!repository) throw new InputError(`it is in no git repository, so it has no revision ${revision}`, directory);
  const { top } = repository;
  const commit = repository.commit(revision);
  const snapshot = new Snapshot(repository, commit);
  const disk = diskFiles(top, options);
  const home = realPath(resolve(directory));

  const follow = (path: string, name: string, links: number): Place => {
    if (!isWithin(top, path)) return { path, onDisk: true };
    const steps = relative(top, path).split(sep);
    let reached = top;
    for (const [at, step] of steps.entries()) {
      const within = reached;
      reached = join(within, step);
      if (snapshot.isUnversioned(reached)) return { path, onDisk: true };
      const entry = snapshot.entryAt(reached);
      if (entry?.kind !== "link") continue;
      if (links === MOST_LINKS) throw new InputError("its symbolic links form a loop", name);
      const target = entry.repository.contents(entry, name).toString();
      return follow(resolve(within, target, ...steps.slice(at + 1)), name, links + 1);
    }
    return { path, onDisk: false };
  };
  const locate = memoized((name) => follow(isAbsolute(name) ? realPath(name) : resolve(home, name), name, 0));
  const kindOf = (name: string): ReturnType<FileSystem["kindOf"]> => {
    const { path, onDisk } = locate(name);
    if (onDisk) return disk.kindOf(path);
    const kind = snapshot.entryAt(path)?.kind;
    return kind && (kind === "file" ? "file" : "directory");
  };
  if (locate(".").onDisk || kindOf(".") !== "directory") {
    throw new InputError(
      `revision ${revision} has no such folder; if it had another path, give ${revision}:PATH`,
      directory,
    );
  }

  return {
    root: resolve(directory),
    revision: commit,
    kindOf,
    read: memoized((name) => {
      const { path, onDisk } = locate(name);
      if (onDisk) return disk.read(path);
      const entry = snapshot.entryAt(path);
      if (!entry) return undefined;
      if (entry.kind !== "file") throw new InputError("this is a folder, and a file is needed", name);
      const today = ifUsable(() => disk.read(path));
      return today && isCheckedOut(today, entry) ? today : entry.repository.contents(entry, name);
    }),
    list(name) {
      const { path, onDisk } = locate(name);
      return onDisk ? disk.list(path) : snapshot.namesIn(path).toSorted();
    },
    realPath(name) {
      const { path, onDisk } = locate(name);
      return onDisk ? (disk.realPath?.(path) ?? path) : path;
    },
    admit: (folder) => disk.admit?.(locate(folder).path),
  };
}
