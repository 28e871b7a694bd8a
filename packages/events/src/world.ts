import type { DiagnosticCode } from "@tfsim/core/labels.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import { Map as ImmutableMap } from "immutable";

/** An object's identity. Unlike its address or its `id` attribute, it never changes and is never reused. */
export type ObjectId = number;

/** A destroy provisioner as it was evaluated when its object was last recorded. */
export interface RecordedProvisioner {
  readonly command: string | undefined;
  readonly sensitive: boolean;
  readonly continueOnFailure: boolean;
  /** Why it could not be evaluated. */
  readonly error?: StepError;
}

/** What the `sound` profile keeps with an object, so that destroying it needs no configuration. */
export interface Teardown {
  readonly preventDestroy: boolean;
  readonly provisioners: readonly RecordedProvisioner[];
}

export interface StepError {
  /** What kind of error it is. An older log has none, and a newer one may have a code that is not listed. */
  readonly code?: DiagnosticCode;
  /** For the origin `core`, Terraform's own short label. */
  readonly summary: string;
  readonly detail: string;
  readonly origin: "core" | "provider" | "provisioner";
  readonly file?: string;
  readonly line?: number;
}

/** Which provider block an object was made with. */
export interface ProviderAddress {
  /** The module that holds the block, without keys: `module.a.module.b`, or empty for the root. */
  readonly module: string;
  /** `NAMESPACE/TYPE`. */
  readonly source: string;
  readonly alias?: string;
}

/** A managed object as the state has it. */
export interface TrackedObject {
  readonly object: ObjectId;
  readonly address: string;
  readonly type: string;
  readonly provider: ProviderAddress;
  readonly status: "ready" | "tainted";
  readonly value: Mapping;
  /** Addresses, without keys, of the resources that it depended on, directly or not. Sorted. */
  readonly dependencies: readonly string[];
  readonly createBeforeDestroy: boolean;
  /** It has no counterpart in the cloud, like `terraform_data`. */
  readonly stateOnly: boolean;
  readonly teardown?: Teardown;
}

export interface TrackedData {
  readonly address: string;
  readonly type: string;
  readonly provider: ProviderAddress;
  readonly value: Mapping;
}

/** A managed object that an output's value was read from. */
export interface OutputSource {
  readonly address: string;
  /** Nothing when the value was read from a plan for an object that did not exist yet. */
  readonly object?: ObjectId;
}

export interface TrackedOutput {
  readonly name: string;
  readonly value: Value;
  readonly sensitive: boolean;
  /** May name too many, never too few. */
  readonly sources: readonly OutputSource[];
}

export interface State {
  /** The current object at each address. */
  readonly resources: ImmutableMap<string, TrackedObject>;
  readonly deposed: ImmutableMap<ObjectId, TrackedObject>;
  readonly data: ImmutableMap<string, TrackedData>;
  readonly outputs: ImmutableMap<string, TrackedOutput>;
}

/** How an object relates to others. A key is any text that its provider chooses, such as a type with an id. */
export interface Links {
  /** The keys under which it can be found. */
  readonly keys: readonly string[];
  /** The keys of the objects that it names, and so keeps from being deleted. */
  readonly holds: readonly string[];
  /** The parts of its place that keep it apart from others. One that is left out may be any. */
  readonly place?: ObjectPlace | undefined;
  /** The settings that other objects write too, and in which its own configuration has a say. */
  readonly claims?: readonly string[] | undefined;
  readonly marks?: readonly ObjectMark[] | undefined;
}

export interface ObjectPlace {
  readonly account?: string;
  readonly region?: string;
  readonly zone?: string;
  readonly partition?: string;
}

/** What another object has left on one for good, such as the logs that it delivered. */
export interface ObjectMark {
  readonly name: string;
  readonly by: ObjectId;
  /** The fact behind it has no evidence. */
  readonly guess?: boolean;
}

export interface CloudObject {
  readonly object: ObjectId;
  readonly type: string;
  readonly value: Mapping;
  readonly links: Links;
}

export interface Cloud {
  /** The live ones. */
  readonly objects: ImmutableMap<ObjectId, CloudObject>;
  /** What deleted objects left behind, each under the identity and with the last value of the one that left it. */
  readonly remnants?: ImmutableMap<ObjectId, CloudObject>;
}

export interface World {
  readonly state: State;
  readonly cloud: Cloud;
  /** The highest identity given out so far. */
  readonly lastObject: ObjectId;
  /** How many steps have started. */
  readonly steps: number;
}

export const NO_LINKS: Links = { keys: [], holds: [] };

export const EMPTY_WORLD: World = {
  state: { resources: ImmutableMap(), deposed: ImmutableMap(), data: ImmutableMap(), outputs: ImmutableMap() },
  cloud: { objects: ImmutableMap() },
  lastObject: 0,
  steps: 0,
};

/** An address as people are shown it. A deposed object shares it with the one that took its place. */
export const shownAddress = ({ address, deposed }: { address: string; deposed?: boolean | undefined }): string =>
  deposed ? `${address} (deposed)` : address;

/** The object with this identity, current or deposed. `address` is where it is expected. */
export function trackedAt(state: State, address: string, object: ObjectId): TrackedObject | undefined {
  const current = state.resources.get(address);
  return current?.object === object ? current : state.deposed.get(object);
}
