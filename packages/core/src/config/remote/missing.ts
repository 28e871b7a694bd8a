// What is said of the modules that are not at hand.
import { positionOf } from "../../diagnostics.js";
import { Sites } from "../../flow/site.js";
import { type Module, type ModuleCall, modulesOf } from "../module.js";
import { withoutCredentials } from "./address.js";

/** A call whose module is not at hand. */
export interface MissingModule {
  /** Without keys, as in `module.network.module.label`. */
  readonly address: string;
  readonly source: string;
  /** The call's constraint. */
  readonly version?: string;
  /** The version or the source that `terraform init` installed for the call, which no longer asks for it. */
  readonly installed?: string;
  readonly file: string;
  readonly line: number;
}

export type WantedModule = Pick<ModuleCall, "source" | "version" | "range">;

export const HOW_TO_GET_MODULES = 'Pass --download, run terraform init, or name a copy under "modules" in tfsim.json.';

export function standInCalls(root: Module): ModuleCall[] {
  return [...modulesOf(root)].flatMap(({ calls }) => [...calls.values()].filter(({ module }) => module.standIn));
}

export function missingModules(root: Module): MissingModule[] {
  if (standInCalls(root).length === 0) return [];
  return [...new Sites(root).all.values()].flatMap(({ guessed, module, caller }) => {
    if (!guessed || !caller) return [];
    const { source, version, range } = caller.call;
    const installed = module.standIn?.installed;
    const told = { ...(version !== undefined && { version }), ...(installed !== undefined && { installed }) };
    const place = { file: range.file.name, line: positionOf(range).line };
    return { address: guessed.address, source: withoutCredentials(source), ...told, ...place };
  });
}

type Described = Pick<MissingModule, "source" | "version" | "installed">;

/** What a call asks for, and what is there in its place. */
export function describeWanted({ source, version, installed }: Described): string {
  const wanted = withoutCredentials(source) + (version === undefined ? "" : ` ${version}`);
  return installed === undefined ? wanted : `${wanted} (${installed} is installed, and was not used)`;
}

export const neededByTest = (module: Described): string =>
  `A test needs the module ${describeWanted(module)}. ${HOW_TO_GET_MODULES}`;
