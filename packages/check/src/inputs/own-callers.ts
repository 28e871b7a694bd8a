// The calls of a module that the rest of its repository makes, which show what it is really given.

import { posix, resolve } from "node:path";
import { cached } from "@tfsim/core/cached.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { callsByPath } from "./examples.js";
import { argumentOf, blocksIn, bodiesIn, PartialScope, pathsIn, type WrittenValues } from "./partial-scope.js";
import { variablesSetIn } from "./variable-files.js";

const HIGHEST = 4;
const MOST_FOLDERS = 400;
const NO_CALLER = /(?:^|\/)(?:examples?|tests?|fixtures?|docs?|node_modules|vendor)$/;

/** Those of the repository, the nearest first. */
function foldersAround(files: FileSystem): string[] {
  const isFolder = (path: string): boolean => ifUsable(() => files.kindOf(path)) === "directory";
  const seen = new Set([files.root]);
  const folders: string[] = [];
  for (let height = 1; height <= HIGHEST; height++) {
    const waiting = [posix.join(...Array<string>(height).fill(".."))].filter(isFolder);
    for (const folder of waiting) {
      const path = resolve(files.root, folder);
      if (seen.has(path) || NO_CALLER.test(folder) || folders.length >= MOST_FOLDERS) continue;
      seen.add(path);
      folders.push(folder);
      waiting.push(...pathsIn(files, folder).filter(isFolder));
    }
  }
  return folders;
}

function callsIn(configuration: Configuration, folder: string): WrittenValues[] {
  const { files } = configuration;
  const bodies = bodiesIn(files, folder, /\.tf(?:\.json)?$/);
  const calls = blocksIn(bodies, "module", ["name"]).filter((call) => {
    const source = argumentOf(call, "source");
    const path = source?.kind === "literal" ? String(source.value) : "";
    return path.startsWith(".") && resolve(files.root, folder, path) === files.root;
  });
  if (calls.length === 0) return [];
  const scope = new PartialScope(configuration, folder, bodies, variablesSetIn(configuration, folder));
  return calls.map(({ body }) => scope.inputsIn(body));
}

/** The arguments of each. None if an example calls the module too, since it is then offered to strangers. */
export const ownCallsOf = cached((configuration: Configuration): WrittenValues[] =>
  callsByPath(configuration).length > 0
    ? []
    : foldersAround(configuration.files).flatMap((folder) => callsIn(configuration, folder)),
);
