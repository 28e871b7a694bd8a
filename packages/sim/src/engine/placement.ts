import {
  blockAddress,
  formatKey,
  type InstanceKey,
  modulePrefix,
  parseAddress,
  type ResourceAddress,
  resourceId,
} from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { MAX_INSTANCES } from "@tfsim/core/limits.js";

/** The address of a resource instance, in each form that the engine looks things up by. */
export interface Placement {
  readonly text: string;
  readonly address: ResourceAddress;
  readonly key: InstanceKey;
  /** `module.a[0].type.name` */
  readonly resource: string;
  /** `module.a.type.name` */
  readonly block: string;
  /** `module.a[0].` */
  readonly prefix: string;
  /** `module.a` */
  readonly modulePath: string;
}

// Every step of every run asks for the same few addresses.
const known = new Map<string, Placement>();

export function placementAt(address: ResourceAddress): Placement {
  const { module, resource: step } = address;
  const prefix = modulePrefix(module);
  const resource = prefix + resourceId(step);
  const text = resource + formatKey(step.key);
  const [block, modulePath] = [blockAddress(address), blockAddress({ module })];
  const placement = { text, address, key: step.key, resource, block, prefix, modulePath };
  if (known.size >= MAX_INSTANCES) known.clear();
  known.set(text, placement);
  return placement;
}

export const knownPlacement = (text: string): Placement | undefined => known.get(text);

export function placementOf(text: string): Placement {
  const placement = known.get(text);
  if (placement) return placement;
  const address = parseAddress(text);
  if (!address?.resource) throw new InputError(`${JSON.stringify(text)} is not the address of a resource instance`);
  return placementAt({ module: address.module, resource: address.resource });
}
