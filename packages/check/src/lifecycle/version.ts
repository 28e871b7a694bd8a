import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import type { ManagedType, Provider, ReadType } from "@tfsim/providers/provider.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Inputs } from "../inputs/data.js";
import { InputSpace } from "../inputs/space.js";
import { type Starts, startingInputs, whollyKnown, writtenInputs } from "../inputs/starts.js";

/** The version that is checked, and the one that is upgraded from. */
export type VersionName = "current" | "previous";

/** One version of a module, with what its text tells. */
export class ModuleVersion {
  readonly flow: Flow;
  readonly space: InputSpace;
  readonly starts: Starts;

  /** `given` holds the values of tfvars files, the environment and flags. */
  constructor(
    readonly name: VersionName,
    readonly configuration: Configuration,
    given: Inputs,
  ) {
    this.flow = flowOf(configuration.module);
    const sources = writtenInputs(configuration);
    this.space = new InputSpace(this.flow, configuration.model.variables, [given, ...sources.map(whollyKnown)]);
    this.starts = startingInputs(sources, this.space, given);
  }

  providerOf({ site, resource }: Declaration): Provider {
    return this.configuration.providers(sourceOf(site.module, resource.provider));
  }

  typeOf(declaration: Declaration): ManagedType | ReadType | undefined {
    if (declaration.site.guessed) return undefined;
    return this.providerOf(declaration)[declaration.resource.mode](declaration.resource.type);
  }

  /** The type of the managed object at an address, while its block is declared. */
  managedAt(address: string): ManagedType | undefined {
    const declaration = this.flow.sites.declarationOf(address);
    const type = declaration && this.typeOf(declaration);
    return type && "plan" in type ? type : undefined;
  }
}

/** A variable that tfvars or a flag sets would take that value if it were left out, so its default is spelled out. */
export function withDefaults({ configuration, space }: ModuleVersion, inputs: Inputs): Inputs {
  const hidden = [...configuration.inputs.keys()].filter((name) => !Object.hasOwn(inputs, name));
  const declared = hidden.filter((name) => space.defaultOf(name) !== undefined);
  if (declared.length === 0) return inputs;
  return { ...Object.fromEntries(declared.map((name) => [name, space.defaultOf(name) ?? null])), ...inputs };
}
