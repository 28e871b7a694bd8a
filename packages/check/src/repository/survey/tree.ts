// Which folders of a repository hold Terraform, and which of those are subjects.
import { readdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { onDisk } from "@tfsim/core/files/bytes.js";
import { diskFiles, realPath } from "@tfsim/core/files/disk.js";
import { isConfigurationFile, isVariableFile } from "@tfsim/core/files/kinds.js";
import { repositoryAround } from "@tfsim/core/files/revision.js";
import { pathFrom } from "../paths.js";

/** Paths here are from `top`, with forward slashes. */
export interface Tree {
  /** The real path of the repository's top, or else of the folder that was given. */
  readonly top: string;
  /** The folder that was given. */
  readonly start: string;
  /** The configuration and tfvars files of the whole repository, sorted. */
  readonly files: readonly string[];
}

export const isBelow = (folder: string, path: string): boolean =>
  folder === "." || path === folder || path.startsWith(`${folder}/`);

export const stepsOf = (path: string): string[] => path.split("/").filter((step) => step !== "." && step !== "");

export const isTerraform = (path: string): boolean => isConfigurationFile(posix.basename(path)) || isVariableFile(path);

/** Such as `.terraform`, `.git` and `.terragrunt-cache`, which hold copies of others' code. */
const isHidden = (name: string): boolean => name.startsWith(".") || name === "node_modules";

/** Links to folders are not followed, as git does not follow them. */
function filesOnDisk(top: string, folder: string): string[] {
  return onDisk(folder, () => readdirSync(join(top, folder), { withFileTypes: true })).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory()) return path;
    return isHidden(entry.name) ? [] : filesOnDisk(top, path);
  });
}

/** Throws an `InputError` if there is no such folder. */
export function treeAround(directory: string): Tree {
  const home = realPath(diskFiles(directory).root);
  const repository = repositoryAround(resolve(directory));
  const top = repository?.top ?? home;
  const start = pathFrom(top, home);
  const listed = repository?.files(["*.tf", "*.tofu", "*.tfvars", "*.tf.json", "*.tofu.json", "*.tfvars.json"]) ?? [];
  // A folder that git ignores is still checked when it is the one that was asked for.
  const own = repository && !repository.ignores(start) ? [] : filesOnDisk(top, start);
  const isShown = (path: string): boolean =>
    !stepsOf(isBelow(start, path) ? posix.relative(start, path) : path).some(isHidden);
  return { top, start, files: [...new Set([...listed, ...own])].filter((it) => isTerraform(it) && isShown(it)).sort() };
}

export const moduleFoldersIn = (files: readonly string[]): string[] =>
  [...new Set(files.filter((path) => isConfigurationFile(posix.basename(path))).map(posix.dirname))].sort();

const SAMPLES = /^_*(?:examples?|samples?|tests?|(?:test[-_]?)?fixtures?|test[-_]?data)_*$/i;
const STAGES =
  /^(?:dev|development|int|integration|qa|uat|stg|stage|staging|pre-?prod|non-?prod|prd|prod|production|live)$/i;

/** Whether a path lies among examples or tests. A `test` beside a `prod` is an environment. */
export function sampleTest({ start, files }: Tree): (path: string) => boolean {
  const holdingStages = new Set(
    files.flatMap((path) =>
      stepsOf(path).flatMap((step, at, all) => (STAGES.test(step) ? all.slice(0, at).join("/") : [])),
    ),
  );
  return (path) => {
    const given = isBelow(start, path) ? stepsOf(start).length : 0;
    const isStage = (step: string, parent: string[]): boolean => step === "test" && holdingStages.has(parent.join("/"));
    return stepsOf(path).some((step, at, all) => at >= given && SAMPLES.test(step) && !isStage(step, all.slice(0, at)));
  };
}
