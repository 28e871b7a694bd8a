// The workspace and the caller's provider settings travel among the inputs, under names that no variable can have.
// They differ between lifecycles, and never within one.
import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Circumstances } from "@tfsim/sim/scenario/circumstances.js";
import { workspaceMistake } from "@tfsim/sim/scenario/workspace.js";
import type { Inputs } from "./data.js";

export const PROVIDER_SETTINGS = "provider.settings";

export const CIRCUMSTANCES: readonly string[] = [WORKSPACE, PROVIDER_SETTINGS];

export function circumstancesIn(inputs: Inputs): Circumstances {
  return {
    workspace: inputs[WORKSPACE] as Circumstances["workspace"],
    providerSettings: inputs[PROVIDER_SETTINGS] as Circumstances["providerSettings"],
  };
}

/** The names that the module compares the workspace with, or looks up. `default` stands for any other. */
export function knownWorkspaces(flow: Flow): string[] {
  const names = [...(flow.usages.get(WORKSPACE)?.literals ?? [])].filter((name) => typeof name === "string");
  const valid = names.filter((name) => !workspaceMistake(name));
  return valid.length > 0 ? [...new Set([...valid, DEFAULT_WORKSPACE])] : [];
}
