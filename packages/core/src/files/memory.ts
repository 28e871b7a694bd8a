import { posix } from "node:path";
import { InputError } from "../diagnostics.js";
import type { FileSystem } from "./file-system.js";

/** Files that are on no disk, by their paths from the root module. */
export function memoryFiles(contents: Readonly<Record<string, string | Uint8Array>>, root = "/module"): FileSystem {
  const locate = (path: string): string => posix.resolve(root, path);
  const files = new Map<string, Uint8Array>();
  const folders = new Map<string, Set<string>>([[locate("."), new Set()]]);
  for (const [path, content] of Object.entries(contents)) {
    files.set(locate(path), typeof content === "string" ? Buffer.from(content) : content);
    for (let entry = locate(path); entry !== "/"; entry = posix.dirname(entry)) {
      const folder = posix.dirname(entry);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(posix.basename(entry)));
    }
  }
  return {
    root,
    read(path) {
      if (folders.has(locate(path))) throw new InputError("this is a folder, and a file is needed", path);
      return files.get(locate(path));
    },
    kindOf: (path) => (files.has(locate(path)) ? "file" : folders.has(locate(path)) ? "directory" : undefined),
    list: (directory) => [...(folders.get(locate(directory)) ?? [])].sort(),
  };
}
