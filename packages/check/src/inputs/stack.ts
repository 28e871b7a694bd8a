import { cached } from "@tfsim/core/cached.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { exampleInputs, readmeInputs } from "./examples.js";
import { isFile } from "./paths.js";
import { tfvarsInputs } from "./variable-files.js";

function isAppliedInPlace(configuration: Configuration): boolean {
  const { module, files } = configuration;
  const needsNothing = [...module.variables.values()].every((variable) => variable.default !== undefined);
  if (isFile(files, "terragrunt.hcl") || (needsNothing && isFile(files, ".terraform.lock.hcl"))) return true;
  return tfvarsInputs(configuration).length > 0;
}

/** It is a stack that someone runs. A module that is called may configure a provider too, and shows how to call it. */
export const hasEnvironments = cached((configuration: Configuration): boolean => {
  const { hasBackend = false, providers } = configuration.module;
  if (hasBackend || providers.size === 0) return hasBackend;
  return (
    isAppliedInPlace(configuration) && exampleInputs(configuration).length + readmeInputs(configuration).length === 0
  );
});
