// Not checked: the time that a new object takes to be ready, and an update that restarts an object.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { TrackedObject, World } from "@tfsim/events/world.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import { eventsOf, type PlayedStep } from "../../lifecycle/played-step.js";
import { about, type Complaint, type Property } from "../../properties/property.js";
import { deletionsIn, listingOf, worthOf } from "../../properties/worth.js";

/** The instances of a block in one module instance, which stand in for each other. All its objects are to go. */
export interface Service {
  readonly name: string;
  readonly old: readonly TrackedObject[];
  /** The addresses at which its new objects are made. */
  readonly fresh: readonly string[];
  readonly isGuess: boolean;
}

/** The services that are there before and after the last step, and keep none of their objects. */
export function renewedServices(history: readonly PlayedStep[]): Service[] {
  const played = history.at(-1) as PlayedStep;
  const deleted = deletionsIn(played).map(({ tracked }) => tracked);
  const [planned] = eventsOf([played], "change-planned");
  if (deleted.length === 0 || !planned) return [];
  const nameOf = (address: string): string =>
    listingOf("serves", address, history)?.resource?.key === undefined ? placementOf(address).resource : address;
  const [old, fresh] = [new Map<string, TrackedObject[]>(), new Map<string, string[]>()];
  const { resources, deposed } = planned.world.state;
  for (const tracked of [...resources.values(), ...deposed.values()]) append(old, nameOf(tracked.address), tracked);
  for (const { address, action, reason } of played.outcome.plan?.changes ?? []) {
    if (action === "create" || reason) append(fresh, nameOf(address), address);
  }
  const going = new Set(deleted.map(({ object }) => object));
  return [...fresh].flatMap(([name, addresses]) => {
    const objects = (old.get(name) ?? []).sort((a, b) => a.object - b.object);
    // What is tainted may never have served.
    const serving = objects.find(({ status }) => status === "ready");
    if (!serving || !objects.every(({ object }) => going.has(object))) return [];
    const worth = worthOf("serves", serving, played, history);
    return worth ? { name, old: objects, fresh: addresses, isGuess: worth.isGuess } : [];
  });
}

function isLive({ object, address, stateOnly }: TrackedObject, { state, cloud }: World): boolean {
  return stateOnly
    ? state.resources.get(address)?.object === object || state.deposed.has(object)
    : cloud.objects.has(object);
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const created = eventsOf([played], "resource-created");
  return renewedServices(history).flatMap(({ name, old, fresh, isGuess }) => {
    const addresses = new Set(fresh);
    const { world } = created.find(({ event }) => addresses.has(event.resource.address)) ?? played.outcome;
    if (old.some((tracked) => isLive(tracked, world))) return [];
    const { address, type } = old[0] as TrackedObject;
    return {
      ...about(staysAvailable, played, address),
      summary: `${withoutKeys(name)} has no live object for a while`,
      detail: `${old.length === 1 ? `${address} is deleted before its successor` : `All ${old.length} objects of ${name} are deleted before any new one`} exists.`,
      assumes: isGuess ? [`that a ${type} serves`] : [],
    };
  });
}

export const staysAvailable: Property = {
  name: "stays-available",
  promise: "A block that serves before and after the change has a live object all along, in every order.",
  severity: "warning",
  judges: () => true,
  judge,
  advice: ({ breach, last }) =>
    last.outcome.plan?.changes.some(({ address, reason }) => address === breach.address && reason)
      ? "Set create_before_destroy, with a generated name, or replace the instances in turn with -target."
      : "Add moved blocks, or make the new instances in one apply and remove the old ones in the next.",
};
