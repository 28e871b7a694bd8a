// What is said of the modules that are not at hand.
import { type Module, type ModuleCall, modulesOf, type StandIn } from "../module.js";
import { withoutCredentials } from "./address.js";

export type WantedModule = Pick<ModuleCall, "source" | "version" | "range">;

export const HOW_TO_GET_MODULES =
  'To get a module, pass --download, run terraform init, or name a copy under "modules" in tfsim.json.';

export function standInCalls(root: Module): ModuleCall[] {
  return [...modulesOf(root)].flatMap(({ calls }) => [...calls.values()].filter(({ module }) => module.standIn));
}

export function describeWanted({ source, version }: WantedModule): string {
  return withoutCredentials(source) + (version === undefined ? "" : ` ${version}`);
}

export function notInstalled(wanted: WantedModule & Partial<Pick<StandIn, "installed">>): string {
  const other = wanted.installed === undefined ? "" : ` (${wanted.installed} is, and was not used)`;
  return `The module ${describeWanted(wanted)} is not installed${other}.`;
}

export const neededByTest = (wanted: Parameters<typeof notInstalled>[0]): string =>
  `${notInstalled(wanted)} A test cannot do without it. ${HOW_TO_GET_MODULES}`;
