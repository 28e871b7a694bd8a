// Where `--download` keeps modules: a folder for each package, and in it an entry for each version.
import { join, resolve } from "node:path";
import type { Dialect } from "../../eval/scope.js";
import { readBytes } from "../../files/bytes.js";
import { exists, namesIn } from "../../files/looks.js";
import { crypto } from "../../lazy-libraries.js";
import { type RemoteAddress, selectionOf } from "./address.js";
import { newestOf } from "./versions.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What an entry holds: the package, and a file with the path of its module within it. */
export const ENTRY = { files: "files", start: "start" };

/** The one entry of a package that is in no registry. */
export const UNVERSIONED = "current";

export const DEFAULT_REGISTRY = { terraform: "registry.terraform.io", opentofu: "registry.opentofu.org" };

export interface FoundPackage {
  /** The top of the package, which the local calls of its modules may not leave. */
  readonly top: string;
  /** The folder that a source's subdirectory starts from. */
  readonly start: string;
}

/** Where tfsim keeps what it can get again. Nothing when the environment names no place for it. */
export function cacheFolderOf(env: Environment): string | undefined {
  const shared = env.XDG_CACHE_HOME || env.LOCALAPPDATA || (env.HOME && join(env.HOME, ".cache"));
  return env.TFSIM_CACHE_DIR || (shared && join(shared, "tfsim")) || undefined;
}

export class ModuleCache {
  private constructor(
    readonly directory: string,
    readonly dialect: Dialect,
  ) {}

  /** Nothing when the environment names no place for it. */
  static of(env: Environment, dialect: Dialect): ModuleCache | undefined {
    const own = cacheFolderOf(env);
    return own ? new ModuleCache(resolve(own, "modules"), dialect) : undefined;
  }

  /** A source's text reaches the path only as a digest and a few plain characters. */
  folderOf(address: RemoteAddress): string {
    const location =
      address.kind === "package"
        ? `${address.getter}::${address.url.replace(/\/\/[^/]*@/, "//")}`
        : `${address.host ?? DEFAULT_REGISTRY[this.dialect]}/${address.name}`.toLowerCase();
    const digest = crypto()
      .createHash("sha256")
      .update(`${location}?${selectionOf(address)}`);
    const words = location.split(/\W+/).slice(-3).join("-").slice(-40);
    return join(this.directory, `${digest.digest("hex").slice(0, 24)}-${words}`);
  }

  find(address: RemoteAddress, constraint: string | undefined): FoundPackage | undefined {
    const folder = exists(this.directory) && this.folderOf(address);
    if (!folder || !exists(folder)) return undefined;
    const version = address.kind === "package" ? UNVERSIONED : newestOf(namesIn(folder), constraint);
    if (version === undefined || !exists(join(folder, version, ENTRY.start))) return undefined;
    const top = join(folder, version, ENTRY.files);
    const start = readBytes(join(folder, version, ENTRY.start), ENTRY.start);
    return { top, start: withinPackage(top, new TextDecoder().decode(start)) };
  }
}

/** A step written `*` stands for the one entry of its folder, as when an archive wraps its files in a folder. */
export function withinPackage(start: string, subdirectory: string): string {
  return subdirectory.split("/").reduce((folder, step) => {
    const names = step === "*" && exists(folder) ? namesIn(folder).filter((name) => name !== ".git") : [];
    return join(folder, names.length === 1 ? (names[0] as string) : step);
  }, start);
}
