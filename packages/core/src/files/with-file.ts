import { resolve } from "node:path";
import type { FileSystem } from "./file-system.js";

/** The same files, with one more that only a simulation has written. */
export function withFile(files: FileSystem, added: string, bytes: Uint8Array): FileSystem {
  const isAdded = (path: string): boolean => resolve(files.root, path) === resolve(files.root, added);
  return {
    ...files,
    read: (path) => (isAdded(path) ? bytes : files.read(path)),
    kindOf: (path) => (isAdded(path) ? "file" : files.kindOf(path)),
  };
}
