import { parseAddress } from "@tfsim/core/addresses.js";
import { impliedProviderName, impliedSource } from "@tfsim/core/config/provider-names.js";
import { Mapping } from "@tfsim/core/values/value.js";
import { discovery } from "../discovery.js";
import type { Event } from "../events.js";
import { evolve } from "../evolve.js";
import { EMPTY_WORLD, NO_LINKS, type ProviderAddress, type TrackedObject, type World } from "../world.js";
import type { ObjectLabel } from "./messages.js";

export function valueWith(label: ObjectLabel | undefined): Mapping {
  return new Mapping("object", label ? [label.key] : [], label ? [label.value.normalize()] : [], "dynamic");
}

export function isLabelled(resource: TrackedObject, label: ObjectLabel | undefined): boolean {
  return resource.value.values[0] === label?.value.normalize();
}

/** A record names neither a provider's namespace nor its alias, so this is the provider that the type implies. */
export function typeAt(address: string): { type: string; provider: ProviderAddress } {
  const type = parseAddress(address)?.resource?.type ?? "";
  return { type, provider: { module: "", source: impliedSource(impliedProviderName(type)) } };
}

export const about = ({ address, object }: TrackedObject): { address: string; object: number } => ({ address, object });

/** The events made from a record so far, and the world that they lead to. */
export class Ledger {
  world: World = EMPTY_WORLD;
  /** The addresses at which a create failed without saying whether it left an object. */
  readonly failedCreates = new Set<string>();
  #events: Event[] = [];

  emit(event: Event): void {
    this.#events.push(event);
    this.world = evolve(this.world, event);
  }

  take(): Event[] {
    return this.#events.splice(0);
  }

  current(address: string): TrackedObject | undefined {
    return this.world.state.resources.get(address);
  }

  /** The current object first. */
  objectsAt(address: string): TrackedObject[] {
    const current = this.current(address);
    const deposed = [...this.world.state.deposed.values()].filter((resource) => resource.address === address);
    return current ? [current, ...deposed] : deposed;
  }

  newObject(address: string, label: ObjectLabel | undefined, status: TrackedObject["status"] = "ready"): TrackedObject {
    const object = this.world.lastObject + 1;
    const unknowable = { dependencies: [], createBeforeDestroy: false, stateOnly: false };
    return { address, object, status, value: valueWith(label), ...typeAt(address), ...unknowable };
  }

  /** Brings in an object that the record speaks of, and did not see made. */
  discover(resource: TrackedObject): TrackedObject {
    this.emit(discovery(resource, NO_LINKS));
    this.emit({ type: "resource-imported", resource, ...(this.current(resource.address) && { deposed: true }) });
    return resource;
  }

  /** The record has learnt an object's label, which holds in the cloud as in the state. */
  relabel(known: TrackedObject, label: ObjectLabel | undefined): void {
    const resource = { ...known, value: valueWith(label) };
    this.emit(discovery(resource, NO_LINKS));
    this.emit({ type: "resource-refreshed", resource });
  }

  lose(resource: TrackedObject): void {
    this.emit({ type: "cloud-drifted", ...about(resource) });
    this.emit({ type: "resource-found-missing", ...about(resource) });
  }

  depose(address: string): TrackedObject | undefined {
    const current = this.current(address);
    if (current) this.emit({ type: "resource-deposed", ...about(current) });
    return current;
  }
}
