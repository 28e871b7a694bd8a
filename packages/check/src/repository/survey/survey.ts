// What there is to check in a repository, as plain data. Nothing is simulated, and no provider is loaded.
import { join, posix, sep } from "node:path";
import type { Module } from "@tfsim/core/config/module.js";
import { modulesOf } from "@tfsim/core/config/module.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { onDisk } from "@tfsim/core/files/bytes.js";
import { isVariableFile } from "@tfsim/core/files/kinds.js";
import { exists, isModule } from "@tfsim/core/files/looks.js";
import { readText } from "@tfsim/core/files/text.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { picomatch } from "@tfsim/core/lazy-libraries.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { workspaceMistake } from "@tfsim/sim/scenario/workspace.js";
import { knownWorkspaces } from "../../inputs/workspaces.js";
import { pathFrom } from "../paths.js";
import { type Upstream, upstreamsOf } from "../upstream/link.js";
import { type Environment, findEnvironments, type VariableFile } from "./environments.js";
import { type FolderSources, type ReadFolder, readFolderAt } from "./folder.js";
import { isBelow, moduleFoldersIn, sampleTest, type Tree } from "./tree.js";

/** A stack in one environment, or a module. */
export interface Deployment extends Environment {
  readonly upstreams: readonly Upstream[];
}

export interface Subject extends FolderSources {
  /** From the top of the repository. */
  readonly directory: string;
  readonly isStack: boolean;
  readonly isCalled: boolean;
  readonly variables: readonly string[];
  /** The length of its text, with that of the modules that it calls. */
  readonly size: number;
  readonly deployments: readonly Deployment[];
}

/** A folder with the environments that it is applied in, which are none for a module. */
export interface SurveyedFolder extends ReadFolder {
  readonly environments: readonly Environment[];
  readonly isCalled: boolean;
}

function variableFileAt(top: string, path: string): VariableFile[] {
  const file = ifUsable(() => readText(join(top, path), path));
  return file ? [{ path, sets: [...readAttributes(parseFile(file, []), []).keys()] }] : [];
}

function statedEnvironments({ model }: ReadFolder, top: string): Environment[] | undefined {
  const stated = Object.entries(model.environments ?? {}).map(([name, { var_files = [], workspace }]) => ({
    name,
    varFiles: var_files.map((path) => pathFrom(top, path)),
    workspace,
  }));
  return stated.length > 0 ? stated : undefined;
}

/** It only declares, as a folder does whose files are linked into stacks. */
const isInert = ({ module }: ReadFolder): boolean =>
  module !== undefined && !module.hasBackend && module.resources.size + module.calls.size + module.outputs.size === 0;

/** A root stack says where its state is kept, or else is called by nothing and has a provider block or tfvars. */
function withEnvironments(
  folders: readonly ReadFolder[],
  files: readonly VariableFile[],
  top: string,
): SurveyedFolder[] {
  const called = new Set(folders.flatMap((it) => it.folders.filter((folder) => folder !== it.directory)));
  const mayBeStack = ({ directory, module }: ReadFolder): boolean => module?.hasBackend || !called.has(directory);
  const looksLikeStack = (folder: ReadFolder): boolean =>
    mayBeStack(folder) && Boolean(folder.module?.hasBackend || folder.module?.providers.size);
  const takers = folders
    .filter((it) => !isInert(it))
    .map((it) => ({
      directory: it.directory,
      variables: [...(it.module?.variables.keys() ?? [])],
      isStack: looksLikeStack(it),
    }));
  const found = findEnvironments(takers, files);
  return folders.map((folder) => ({
    ...folder,
    isCalled: called.has(folder.directory),
    environments:
      statedEnvironments(folder, top) ??
      (mayBeStack(folder) ? found.get(folder.directory) : undefined) ??
      (looksLikeStack(folder) ? [{ name: "", varFiles: [] }] : []),
  }));
}

function isExcluded({ directory, model: { exclude = [] } }: ReadFolder, top: string): boolean {
  const globs = exclude.flatMap((glob) => [glob, `${glob}/**`]);
  return globs.length > 0 && picomatch()(globs, { dot: true })(join(top, directory).replaceAll(sep, "/"));
}

/** A stack that reads the workspace has one for each environment, unless it knows only others. */
function workspaceNamed(name: string, module: Module | undefined): string | undefined {
  if (!module?.files.some(({ text }) => text.includes(WORKSPACE)) || workspaceMistake(name)) return undefined;
  const known = knownWorkspaces({ module });
  return known.length === 0 || known.includes(name) ? name : undefined;
}

const sizeOf = (module: Module | undefined): number =>
  [...(module ? modulesOf(module) : [])].flatMap(({ files }) => files).reduce((sum, { text }) => sum + text.length, 0);

/** Git still lists a file that was deleted. */
function holdsConfiguration(top: string, folder: string): boolean {
  const path = join(top, folder);
  return exists(path) && (ifUsable(() => onDisk(folder, () => isModule(path))) ?? true);
}

/** The subjects at and below the start of the tree, sorted. The rest is read too, for its state and its callers. */
export function survey(tree: Tree, options: LoadOptions): Subject[] {
  const { top, start, files } = tree;
  const loader = new ConfigurationLoader({ ...options, schema: undefined, top });
  const isSample = sampleTest(tree);
  const read = moduleFoldersIn(files)
    .filter((folder) => holdsConfiguration(top, folder) && !isSample(folder))
    .map((folder) => readFolderAt(top, folder, loader));
  const variableFiles = files
    .filter((path) => isVariableFile(path) && !isSample(posix.dirname(path)))
    .flatMap((path) => variableFileAt(top, path));
  const isOnlyLinked = (folder: ReadFolder): boolean =>
    isInert(folder) &&
    folder.directory !== start &&
    read.some(
      (other) => !other.folders.includes(folder.directory) && folder.files.some((it) => other.files.includes(it)),
    );
  const surveyed = withEnvironments(
    read.filter((it) => !isOnlyLinked(it)),
    variableFiles,
    top,
  );
  const upstreamsIn = upstreamsOf(surveyed, top);
  return surveyed
    .filter((folder) => isBelow(start, folder.directory) && (folder.directory === start || !isExcluded(folder, top)))
    .map((folder) => {
      const { directory, module, folders, files, reach, environments, isCalled } = folder;
      const isStack = environments.length > 0;
      const deployments = (isStack ? environments : [{ name: "", varFiles: [] }]).map((environment) => ({
        ...environment,
        workspace: environment.workspace ?? workspaceNamed(environment.name, module),
        upstreams: upstreamsIn(folder, environment),
      }));
      const variables = [...(module?.variables.keys() ?? [])];
      return { directory, isStack, isCalled, variables, size: sizeOf(module), deployments, folders, files, reach };
    });
}
