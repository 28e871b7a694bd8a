import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { disarm, MODULE_SOURCE } from "./disarm.js";

const CONFIGURATION = /\.(?:tf|tofu)(?:\.json)?$/;
/** What Terraform would take for its own. Hidden folders hold that too, and version control. */
const LEFT_BEHIND = /^\.|^node_modules$|\.tfstate(?:\.|$)|^terraform-provi/;

/** Beyond these, only the files that the simulation touched are copied. */
const MAX_SPARE_FILES = 500;
const MAX_SPARE_BYTES = 2 ** 24;

/** A configuration as the binary gets it. */
export interface Copy {
  /** The root module. */
  readonly directory: string;
  /** What `.terraform/modules/modules.json` would hold after an `init`. */
  readonly manifest: string;
  /** False when it may hold a provisioner or a backend that was not recognised. */
  readonly isSafe: boolean;
}

function installed(module: Module, path: readonly string[] = []): object[] {
  const own = { Key: path.join("."), Source: path.length > 0 ? MODULE_SOURCE : "", Dir: module.directory };
  return [own, ...[...module.calls].flatMap(([name, call]) => installed(call.module, [...path, name]))];
}

/** The files below the modules, nearest first, in case the binary reads one that the simulation did not. */
function spareFiles(files: FileSystem, folders: readonly string[]): string[] {
  const found: string[] = [];
  const paths = new Set(folders);
  let bytes = 0;
  for (const path of paths) {
    if (found.length >= MAX_SPARE_FILES || paths.size > 20 * MAX_SPARE_FILES || bytes > MAX_SPARE_BYTES) break;
    if (ifUsable(() => files.kindOf(path)) === "directory") {
      const names = ifUsable(() => files.list(path)) ?? [];
      for (const name of names)
        if (!LEFT_BEHIND.test(name) && !CONFIGURATION.test(name)) paths.add(posix.join(path, name));
    } else {
      found.push(path);
      bytes += ifUsable(() => files.read(path))?.length ?? 0;
    }
  }
  return found;
}

/**
 * Each file goes to its own absolute path below `mirror`, so that `../` leads where it did. `touched` holds the paths
 * that the simulation asked about.
 */
export function copyConfiguration(
  { module: root, files, rules }: Configuration,
  touched: Iterable<string>,
  mirror: string,
  recorder: readonly string[],
): Copy {
  const placeOf = (path: string): string => join(mirror, resolve(files.root, path));
  const write = (path: string, contents: string | Uint8Array): void => {
    mkdirSync(dirname(placeOf(path)), { recursive: true });
    writeFileSync(placeOf(path), contents);
  };
  const modules = [...modulesOf(root)];
  const folders = modules.map(({ directory }) => directory);
  const homes = new Set(folders.map(placeOf));
  const automatic = files.list(".").filter((name) => name.includes(".tfvars"));
  for (const path of new Set([...automatic, ...spareFiles(files, folders), ...touched])) {
    const isOwned = homes.has(dirname(placeOf(path))) && (CONFIGURATION.test(path) || path.includes(".terraform."));
    const bytes = isOwned ? undefined : ifUsable(() => files.read(path));
    if (bytes) write(path, bytes);
  }
  let isSafe = true;
  for (const { directory, calls } of modules) {
    mkdirSync(placeOf(directory), { recursive: true });
    // Files of both dialects, since the binary may not be the one that the profile names.
    for (const name of files.list(directory).filter((name) => CONFIGURATION.test(name) && !name.startsWith("."))) {
      const path = posix.join(directory, name);
      const bytes = ifUsable(() => files.read(path));
      if (!bytes) continue;
      const disarmed = disarm(bytes, path, {
        recorder,
        skipsImports: rules.skipsImports,
        isInstalled: (call) => calls.has(call),
      });
      write(path, disarmed.contents);
      isSafe &&= disarmed.isSafe;
    }
  }
  return { directory: placeOf("."), manifest: JSON.stringify({ Modules: installed(root) }), isSafe };
}
