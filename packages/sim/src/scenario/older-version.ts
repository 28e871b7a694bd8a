import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { repositoryAround } from "@tfsim/core/files/revision.js";

/** A module's folder, as it is now or as it was at a git revision. */
export interface ModulePlace {
  readonly directory: string;
  readonly revision?: string | undefined;
}

/**
 * What `--from` names for the module in `directory`: a folder, or else a revision of its repository. `REVISION:PATH`
 * is for a module that was in another folder then, and gives its path from the top of the repository.
 */
export function olderVersion(from: string, directory: string): ModulePlace {
  // No revision starts with a dot or a slash.
  if (existsSync(from) || /^(?:[./\\]|[a-z]:[\\/]|$)/i.test(from)) return { directory: from };
  const repository = repositoryAround(directory);
  if (!repository) throw new InputError("there is no such folder, and the module is in no git repository", from);
  const [, revision = from, path] = /^([^:{]+):(.*)$/s.exec(from) ?? [];
  return { directory: path === undefined ? directory : join(repository.top, path), revision };
}
