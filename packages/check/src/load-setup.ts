import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { toPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { adoptState } from "@tfsim/sim/scenario/adopt-state.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { Inputs } from "./inputs/data.js";
import { holdsModule, pathsIn } from "./inputs/partial-scope.js";
import { ModuleVersion } from "./lifecycle/version.js";
import type { CheckOptions } from "./options.js";
import { customProperty } from "./properties/custom.js";
import { BUILT_IN } from "./properties/registry.js";
import type { Setup } from "./search/setup.js";

/** The root of a repository may hold nothing but a collection of modules. */
function fromFolder(directory: string, options: LoadOptions): Configuration {
  try {
    return loadConfiguration(directory, options);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== "no-configuration-files") throw error;
    const files = diskFiles(directory);
    const [inner] = pathsIn(files, "modules").filter((folder) => holdsModule(files, folder));
    throw inner
      ? new InputError(`${error.reason}; give a module, such as ${join(directory, inner)}`, directory)
      : error;
  }
}

function loaded(module: string | Configuration, options: LoadOptions): Configuration {
  const configuration = typeof module === "string" ? fromFolder(module, options) : module;
  const [problem] = configuration.diagnostics;
  if (problem) throw InputError.from(problem);
  return configuration;
}

const givenTo = ({ inputs }: Configuration): Inputs =>
  Object.fromEntries([...inputs].map(([name, { value }]) => [name, toPlain(value)]));

export function setupOf(module: string | Configuration, options: CheckOptions): Setup {
  const configuration = loaded(module, options);
  // A flag may set a variable that the old version does not have yet.
  const old = options.from === undefined ? undefined : loaded(options.from, { ...options, inputs: [] });
  const given = givenTo(configuration);
  return {
    versions: {
      current: new ModuleVersion("current", configuration, given),
      previous: old && new ModuleVersion("previous", old, { ...givenTo(old), ...given }),
    },
    adopted: options.state === undefined ? undefined : adoptState(old ?? configuration, options.state),
    properties: [...BUILT_IN, ...(options.properties ?? []).map(customProperty)],
    seed: options.seed ?? 1,
  };
}
