import { join, posix } from "node:path";
import type { Module } from "@tfsim/core/config/module.js";
import { modulesOf } from "@tfsim/core/config/module.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Model } from "@tfsim/providers/knowledge/model.js";
import type { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import { pathFrom } from "../paths.js";

/** What the text of a folder is made of. Paths are real, and from the top of the repository. */
export interface FolderSources {
  /** Its own, and each that it calls or would call if it were there. */
  readonly folders: readonly string[];
  /** The configuration files of those. A link counts as the file that it leads to. */
  readonly files: readonly string[];
  /** The starts of the paths that `file()` and its kin may read. */
  readonly reach: readonly string[];
}

export interface ReadFolder extends FolderSources {
  readonly directory: string;
  /** Nothing if it cannot be read at all. It is incomplete if the text has mistakes. */
  readonly module: Module | undefined;
  readonly model: Model;
}

const FILE_CALL = /\b(?:templatefile|file(?:exists|set|base64\w*|md5|sha\d+)?)\s*\(/;
const UPWARD_PATH = /(?:\.\.\/)+[\w./-]*/g;

/** A path may be put together anywhere, so all below the module counts, and all that any text of it leads up to. */
function reachOf(root: Module): string[] {
  const modules = [...modulesOf(root)];
  const readers = modules.filter(({ files }) => files.some(({ text }) => FILE_CALL.test(text)));
  if (readers.length === 0) return [];
  return [...new Set([root, ...readers])].flatMap(({ directory, files }) => {
    const written = files.flatMap(
      ({ text }) => text.replace(/^\s*(?:#|\/\/|source\s*=\s*"\.).*/gm, "").match(UPWARD_PATH) ?? [],
    );
    return [`${directory}/`, ...written.flatMap((path) => [posix.join(directory, path), path])];
  });
}

/** A folder with a mistake in it is read as far as it can be. Its check will tell of the mistake. */
export function readFolderAt(top: string, directory: string, loader: ConfigurationLoader): ReadFolder {
  const home = join(top, directory);
  const folders = new Set(["."]);
  const disk = diskFiles(home, { allowRead: [top] });
  const files: FileSystem = {
    ...disk,
    admit(folder) {
      folders.add(folder);
      disk.admit?.(folder);
    },
  };
  const model = ifUsable(() => loader.modelFor(home)) ?? {};
  const module = ifUsable(() => loader.load(files, model).module);
  const placed = (paths: Iterable<string>): string[] => [
    ...new Set([...paths].map((path) => pathFrom(top, ifUsable(() => disk.realPath?.(path)) ?? join(home, path)))),
  ];
  const reach = (module ? reachOf(module) : []).map((path) => posix.join(directory, path).replace(/^\.\/$/, ""));
  return {
    directory,
    module,
    model,
    folders: placed(folders),
    files: placed([...(module ? modulesOf(module) : [])].flatMap((it) => it.files.map(({ name }) => name))),
    reach: [...new Set(reach)],
  };
}
