import { existsSync, type FSWatcher, watch } from "node:fs";
import { dirname, resolve } from "node:path";
import type { FileSystem } from "@tfsim/core/files/file-system.js";

/** An editor's save is often several changes. */
const QUIET_MILLISECONDS = 50;

/** `files`, which adds each folder that it looks into to `folders`. */
export function noting(files: FileSystem, folders: Set<string>): FileSystem {
  return {
    ...files,
    read(path) {
      folders.add(dirname(resolve(files.root, path)));
      return files.read(path);
    },
    list(folder) {
      folders.add(resolve(files.root, folder));
      return files.list(folder);
    },
  };
}

/** Waits for a change in one of the folders, other than to a hidden file or to `ignored`. */
export function nextChange(folders: Iterable<string>, ignored: string | undefined): Promise<void> {
  return new Promise((changed) => {
    let timer: NodeJS.Timeout | undefined;
    const finish = (): void => {
      for (const watcher of watchers) watcher.close();
      changed();
    };
    const watchers: FSWatcher[] = [...folders].filter(existsSync).map((folder) =>
      watch(folder, (_event, name) => {
        if (name && (name.startsWith(".") || resolve(folder, name) === ignored)) return;
        clearTimeout(timer);
        timer = setTimeout(finish, QUIET_MILLISECONDS);
      }).on("error", finish),
    );
  });
}
