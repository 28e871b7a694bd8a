import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { toPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { type Circumstances, circumstancesOf, rulesUnder } from "@tfsim/sim/scenario/circumstances.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { readState } from "@tfsim/sim/scenario/real/read-real.js";
import { RealStart } from "@tfsim/sim/scenario/real/real-start.js";
import { checkSeverities } from "./accept/settle.js";
import { isRootStack } from "./inputs/callers.js";
import { PROVIDER_SETTINGS } from "./inputs/circumstances.js";
import type { Inputs } from "./inputs/data.js";
import { exampleInputs, isCalledInReadme } from "./inputs/examples.js";
import { holdsModule, pathsIn } from "./inputs/partial-scope.js";
import { hasEnvironments } from "./inputs/stack.js";
import { knownWorkspaces } from "./inputs/workspaces.js";
import { ModuleVersion } from "./lifecycle/version.js";
import { loadLeniently } from "./load-leniently.js";
import { loadOldVersion } from "./load-old-version.js";
import type { CheckOptions } from "./options.js";
import { customProperty } from "./properties/custom.js";
import { BUILT_IN } from "./properties/registry.js";
import type { Setup } from "./search/setup.js";

/** The root of a repository may hold nothing but a collection of modules. */
function fromFolder(directory: string, options: LoadOptions): Configuration {
  try {
    return loadLeniently({ directory }, options);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== "no-configuration-files") throw error;
    const files = diskFiles(directory);
    const [inner] = pathsIn(files, "modules").filter((folder) => holdsModule(files, folder));
    const one = inner ? `a module, such as ${join(directory, inner)}` : "the folder of a module";
    throw new InputError(
      `${error.reason}; give ${one}, or check all with --recursive`,
      directory,
      undefined,
      error.code,
    );
  }
}

/**
 * How it is really run: called, unless it is a stack that no example or README calls, and with its old `import` blocks spent unless
 * there is a state.
 */
function usualCircumstances(configuration: Configuration, options: CheckOptions): Circumstances {
  const isShown = (): boolean =>
    exampleInputs(configuration).length > 0 || (!hasEnvironments(configuration) && isCalledInReadme(configuration));
  const isStack = isRootStack({ configuration }) && !isShown();
  return {
    called: options.called ?? (configuration.rules.rootIsCalled || !isStack),
    imported: options.imported ?? (configuration.module.imports.length > 0 && options.state === undefined),
  };
}

const isWorkspaceChosen = ({ workspace, env }: CheckOptions): boolean => Boolean(workspace ?? env?.TF_WORKSPACE);

export function loaded(module: string | Configuration, options: CheckOptions, asLoaded: boolean): Configuration {
  let configuration = typeof module === "string" ? fromFolder(module, options) : module;
  // Only a caller can pass the providers in `configuration_aliases`.
  if (
    typeof module === "string" &&
    !asLoaded &&
    !configuration.loads &&
    configuration.module.providerAliases.length > 0
  )
    configuration = fromFolder(module, { called: true, ...options });
  if (configuration.loads && !asLoaded) {
    const usual = usualCircumstances(configuration, options);
    // Validation may refuse in a root, or in the default workspace, what is right elsewhere.
    const [known] = isWorkspaceChosen(options) ? [] : knownWorkspaces(configuration);
    configuration =
      typeof module === "string" && configuration.diagnostics.length > 0
        ? fromFolder(module, { ...options, ...usual, workspace: options.workspace ?? known })
        : { ...configuration, rules: rulesUnder(configuration.rules, usual) };
  }
  const [problem] = configuration.diagnostics;
  if (problem) throw InputError.from(problem);
  checkSeverities(configuration.model, options.properties);
  return configuration;
}

export const givenTo = ({ inputs }: Configuration): Inputs =>
  Object.fromEntries([...inputs].map(([name, { value }]) => [name, toPlain(value)]));

/** With `asLoaded`, lifecycles keep to the circumstances of the configuration, so that their steps can be run on it. */
export function setupOf(module: string | Configuration, options: CheckOptions, asLoaded = false): Setup {
  const configuration = loaded(module, options, asLoaded);
  const old = options.from === undefined ? undefined : loadOldVersion(options.from, configuration, options);
  const versions = old ? ([old, configuration] as const) : ([configuration] as const);
  const real =
    options.state === undefined ? undefined : new RealStart(readState(options.state), versions, { isVaried: true });
  const informed = (version: Configuration): Configuration => real?.inform(version) ?? version;
  const given = givenTo(configuration);
  const { workspace, providerSettings } = typeof module === "string" ? options : circumstancesOf(module.rules);
  const open = [
    ...(isWorkspaceChosen({ ...options, workspace }) ? [] : [WORKSPACE]),
    ...(providerSettings ? [] : [PROVIDER_SETTINGS]),
  ];
  const isStack = !asLoaded && (options.isStack ?? hasEnvironments(configuration));
  return {
    versions: {
      current: new ModuleVersion("current", informed(configuration), given, asLoaded ? [] : open, isStack),
      previous:
        old &&
        new ModuleVersion("previous", informed(old), { ...givenTo(old), ...given }, asLoaded ? [] : open, isStack),
    },
    adopted: real?.adopted,
    informed,
    properties: [...BUILT_IN, ...(options.properties ?? []).map(customProperty)],
    seed: options.seed ?? 1,
    keepsToWritten: options.keepsToWritten,
  };
}
