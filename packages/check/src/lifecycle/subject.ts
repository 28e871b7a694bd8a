import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { Flow } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import type { Event } from "@tfsim/events/events.js";
import type { ManagedType, Provider, ReadType } from "@tfsim/providers/provider.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Inputs } from "../inputs/data.js";
import { InputSpace } from "../inputs/space.js";
import { type Starts, startingInputs, whollyKnown, writtenInputs } from "../inputs/starts.js";
import type { Property } from "../properties/property.js";

/** One version of a module, with what its text tells. */
export class Version {
  readonly flow: Flow;
  readonly space: InputSpace;
  readonly starts: Starts;

  /** `given` holds the values of tfvars files, the environment and flags. */
  constructor(
    readonly configuration: Configuration,
    given: Inputs,
  ) {
    this.flow = new Flow(configuration.module);
    const sources = writtenInputs(configuration);
    this.space = new InputSpace(this.flow, configuration.model.variables, [given, ...sources.map(whollyKnown)]);
    this.starts = startingInputs(sources, this.space, given);
  }

  providerOf({ site, resource }: Declaration): Provider {
    return this.configuration.providers(sourceOf(site.module, resource.provider));
  }

  typeOf(declaration: Declaration): ManagedType | ReadType | undefined {
    return this.providerOf(declaration)[declaration.resource.mode](declaration.resource.type);
  }

  /** The type of the managed object at an address, while its block is declared. */
  managedAt(address: string): ManagedType | undefined {
    const declaration = this.flow.sites.declarationOf(address);
    const type = declaration && this.typeOf(declaration);
    return type && "plan" in type ? type : undefined;
  }
}

/** What a search is about. */
export interface Subject {
  readonly current: Version;
  /** The version that each run is upgraded from. */
  readonly old: Version | undefined;
  /** The events that bring in the state that each run starts from. */
  readonly adopted: readonly Event[] | undefined;
  readonly properties: readonly Property[];
  readonly seed: number;
}
