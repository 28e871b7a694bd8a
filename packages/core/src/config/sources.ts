// Where the module that a call names is on this machine. Nothing here reaches the network.

import { isAbsolute, posix, relative, sep } from "node:path";
import { unescape as decodedPath } from "node:querystring";
import { ifUsable } from "../diagnostics.js";
import type { Dialect } from "../eval/scope.js";
import type { FileSystem } from "../files/file-system.js";
import type { CallBlock } from "./blocks/module-call.js";
import {
  leadsOutside,
  packageName,
  parseRemote,
  type RemoteAddress,
  selectionOf,
  sourceKind,
  withoutCredentials,
} from "./remote/address.js";
import { type Environment, ModuleCache, withinPackage } from "./remote/cache.js";
import { type Installed, readInstalled } from "./remote/installed.js";
import { satisfies } from "./remote/versions.js";

/** Paths are relative to the root module. */
export interface ModuleFolder {
  readonly directory: string;
  /** The top of the downloaded package that holds it, if one does. */
  readonly top?: string | undefined;
}

export interface NotFound {
  /** The version or the source that `terraform init` installed for the call, which no longer asks for it. */
  readonly installed: string | undefined;
}

const identityOf = (address: RemoteAddress): string =>
  JSON.stringify([packageName(address), address.subdirectory, selectionOf(address)]);

/** A `file://` URL needs no download, unless it names an archive. */
function folderNamedBy(address: RemoteAddress): string | undefined {
  const isFolder =
    address.kind === "package" && address.getter === "file" && !/\.(?:zip|tar|\w*[gx]z|\w*bz2)$/.test(address.url);
  return isFolder ? posix.join(decodedPath(address.url.replace(/^file:\/\//, "")), address.subdirectory) : undefined;
}

/** A mapped source wins over an installed one, and that over one in the cache. */
export class ModuleLocator {
  readonly #mappings: readonly { readonly address: RemoteAddress; readonly folder: string }[];
  readonly #cache: ModuleCache | undefined;
  #installed: readonly Installed[] | undefined;

  constructor(
    private readonly files: FileSystem,
    sources: Readonly<Record<string, string>>,
    private readonly env: Environment,
    dialect: Dialect,
  ) {
    // A mapping that names a ref or a folder wins over one that does not.
    const specificity = (address: RemoteAddress): number =>
      address.subdirectory.length * 2 + Number(selectionOf(address) !== "");
    this.#mappings = Object.entries(sources)
      .map(([source, folder]) => ({ address: parseRemote(source), folder }))
      .sort((left, right) => specificity(right.address) - specificity(left.address));
    this.#cache = ModuleCache.of(env, dialect);
  }

  /** `key` is the names of the calls that lead here, joined by dots. */
  locate(
    { source, version }: Pick<CallBlock, "source" | "version">,
    caller: ModuleFolder,
    key: string,
  ): ModuleFolder | NotFound {
    if (sourceKind(source) === "local") {
      return { ...caller, directory: this.#fromRoot(isAbsolute(source) ? source : `${caller.directory}/${source}`) };
    }
    const wanted = parseRemote(source);
    const mapped = this.#mapped(wanted);
    if (mapped) return mapped;
    const installed = this.#installedAs(key, wanted, version);
    if ("directory" in installed) return installed;
    const path = folderNamedBy(wanted);
    if (path !== undefined) return { ...caller, directory: this.#fromRoot(path) };
    return this.#cached(wanted, version) ?? installed;
  }

  #mapped(wanted: RemoteAddress): ModuleFolder | undefined {
    for (const { address, folder } of this.#mappings) {
      const inside = posix.relative(address.subdirectory, wanted.subdirectory);
      const isSelected = ["", selectionOf(wanted)].includes(selectionOf(address));
      if (packageName(address) !== packageName(wanted) || !isSelected || leadsOutside(inside)) continue;
      return { directory: this.#fromRoot(`${folder}/${inside}`) };
    }
    return undefined;
  }

  #installedAs(key: string, wanted: RemoteAddress, constraint: string | undefined): ModuleFolder | NotFound {
    this.#installed ??= readInstalled(this.files, this.env.TF_DATA_DIR);
    const entry = this.#installed.find(({ Key }) => Key === key);
    if (!entry) return { installed: undefined };
    const { Source: source, Version: version } = entry;
    if (identityOf(parseRemote(source)) !== identityOf(wanted)) return { installed: withoutCredentials(source) };
    if (constraint !== undefined && !satisfies(version ?? "", constraint)) {
      return { installed: version ? `version ${version}` : "a copy with no version" };
    }
    const directory = this.#fromRoot(entry.Dir);
    return isModuleFolder(this.files, directory) ? { directory } : { installed: undefined };
  }

  #cached(wanted: RemoteAddress, constraint: string | undefined): ModuleFolder | undefined {
    const found = this.#cache?.find(wanted, constraint);
    if (!found) return undefined;
    const directory = this.#fromRoot(withinPackage(found.start, wanted.subdirectory));
    return { directory, top: this.#fromRoot(found.top) };
  }

  #fromRoot(path: string): string {
    const route = isAbsolute(path) ? relative(this.files.root, path).replaceAll(sep, "/") : path.replaceAll("\\", "/");
    return posix.join(route, ".").replace(/(.)\/$/, "$1");
  }
}

/** Lets the folder be read, if it holds a module. */
export function isModuleFolder(files: FileSystem, directory: string): boolean {
  const kind = ifUsable(() => {
    files.admit?.(directory);
    return files.kindOf(directory);
  });
  return kind === "directory";
}
