// Inputs that are the path of a file which the module reads.

import { cached } from "@tfsim/core/cached.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { pathsIn } from "./partial-scope.js";
import type { Slot } from "./slots.js";

const READS_FILE = /^(?:templatefile|pathexpand|file(?:base64)?(?:md5|sha\d+)?)$/;
const DEEPEST_FILE = 2;

export const isPathSlot = ({ value, part: { usage } }: Slot): boolean =>
  typeof value === "string" && [...(usage?.names ?? [])].some((name) => READS_FILE.test(name));

export const isFile = (files: FileSystem, path: string): boolean => ifUsable(() => files.kindOf(path)) === "file";

function filesIn(files: FileSystem, folder: string, depth: number): string[] {
  return pathsIn(files, folder).flatMap((path) =>
    isFile(files, path) ? path : depth > 0 ? filesIn(files, path, depth - 1) : [],
  );
}

const ownFiles = cached((files: FileSystem) =>
  filesIn(files, ".", DEEPEST_FILE).filter((path) => !/\.tf(?:vars|state)/.test(path)),
);

/** The module's files that could stand for the one that is meant, those that share words with the input's name first. */
export function filesLike(files: FileSystem, { variable, path }: Slot): string[] {
  const words = [variable, ...path]
    .join("_")
    .toLowerCase()
    .split(/[^a-z0-9]+/);
  const likeness = (file: string): number =>
    file.endsWith(".tf") ? -1 : words.filter((word) => word.length > 2 && file.toLowerCase().includes(word)).length;
  return ownFiles(files).toSorted((a, b) => likeness(b) - likeness(a));
}
