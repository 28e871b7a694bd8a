import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { isWithin } from "@tfsim/core/files/disk.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { circumstancesOf } from "@tfsim/sim/scenario/circumstances.js";
import type { InputArgument, LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { type ModulePlace, olderVersion } from "@tfsim/sim/scenario/older-version.js";
import { loadLeniently } from "./load-leniently.js";

/** A file of variables in the module's folder is part of the change, so the old folder's copy is taken. */
function withOwnFile(argument: InputArgument, root: string, { directory }: ModulePlace): InputArgument {
  if (!("varFile" in argument) || !isWithin(root, resolve(argument.varFile))) return argument;
  const own = join(directory, relative(root, argument.varFile));
  return existsSync(own) ? { varFile: own } : argument;
}

function fromPlace(from: string, { files, rules }: Configuration, options: LoadOptions): Configuration {
  const place = olderVersion(from, files.root);
  const inputs = options.inputs?.map((argument) => withOwnFile(argument, files.root, place));
  // One binary runs both versions.
  const { profile = rules.dialect } = options;
  return loadLeniently(place, { ...options, profile, ...circumstancesOf(rules), inputs, isOldVersion: true });
}

/** The version that `current` is a change of, under the same circumstances. Throws an `InputError` if it is not valid. */
export function loadOldVersion(
  from: string | Configuration,
  current: Configuration,
  options: LoadOptions,
): Configuration {
  const old = typeof from === "string" ? fromPlace(from, current, options) : from;
  const [problem] = old.diagnostics;
  if (problem) throw InputError.from({ ...problem, detail: `${problem.detail} This is in the old version.` });
  return old;
}
