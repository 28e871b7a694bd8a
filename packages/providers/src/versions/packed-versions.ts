import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { packFor } from "../packs/packs.js";
import { constraintOn, fitOf, lockedVersions, type VersionFit } from "./wanted.js";

/** The version of a provider that tfsim knows, beside what a configuration asks for. */
export interface PackedVersion {
  readonly source: string;
  readonly known: string;
  /** The lock file's version, or else the modules' constraints. */
  readonly wanted: string | undefined;
  readonly fit: VersionFit;
}

/** One for each provider that has a pack and a block in the configuration. */
export function packedVersions(root: Module, files: FileSystem | undefined): PackedVersion[] {
  const sources = new Set(
    [...modulesOf(root)].flatMap((module) =>
      Array.from(module.resources.values(), ({ provider }) => sourceOf(module, provider)),
    ),
  );
  const locked = lockedVersions(files);
  return [...sources].sort().flatMap((source) => {
    const pack = packFor(source, files);
    const known = pack?.provider().version;
    if (known === undefined) return [];
    const wanted = locked.get(source) ?? constraintOn(root, source);
    // The small providers seldom change, so what they lack is a mistake unless the module asks for other versions.
    return { source, known, wanted, fit: wanted === undefined && pack?.exhaustive ? "same" : fitOf(known, wanted) };
  });
}
