import type { About, Event } from "../events.js";
import { type State, trackedAt, type World } from "../world.js";

function vacant(state: State, address: string): string | undefined {
  return state.resources.has(address) ? `${address} already holds an object` : undefined;
}

function tracked(state: State, { address, object }: About): string | undefined {
  return trackedAt(state, address, object)?.address === address ? undefined : `${address} has no object ${object}`;
}

function current(state: State, { address, object }: About): string | undefined {
  return state.resources.get(address)?.object === object ? undefined : `object ${object} is not current at ${address}`;
}

/** Why an event cannot happen in a world, if it cannot. Values, and whether a plan asked for it, are not checked. */
export function misfit(event: Event, { state, cloud }: World): string | undefined {
  switch (event.type) {
    case "resource-created":
      return vacant(state, event.resource.address);
    case "resource-failed":
      return event.leaves === "tainted" ? vacant(state, event.resource.address) : undefined;
    case "resource-updated":
      return current(state, event.resource);
    case "resource-refreshed":
      return tracked(state, event.resource);
    case "resource-imported": {
      const { address, object, stateOnly } = event.resource;
      if (!stateOnly && !cloud.objects.has(object)) return `the cloud has no object ${object}`;
      return event.deposed ? undefined : vacant(state, address);
    }
    case "resource-moved":
      return tracked(state, event) ?? (state.deposed.has(event.object) ? undefined : vacant(state, event.to));
    case "resource-deposed":
      return current(state, event);
    case "resource-restored":
      return tracked(state, event) ?? vacant(state, event.address);
    case "resource-found-missing":
      return tracked(state, event) ?? (cloud.objects.has(event.object) ? `${event.address} still exists` : undefined);
    case "resource-tainted":
    case "resource-forgotten":
    case "resource-destroyed":
      return tracked(state, event);
    case "data-removed":
      return state.data.has(event.address) ? undefined : `${event.address} is not in the state`;
    case "output-withdrawn":
      return state.outputs.has(event.name) ? undefined : `output.${event.name} is not set`;
    case "cloud-drifted":
      if (event.now) return event.now.object === event.object ? undefined : "it names two objects";
      return cloud.objects.has(event.object) ? undefined : `the cloud has no object ${event.object}`;
    case "cloud-reacted":
      if (((event.now ?? event.remnant)?.object ?? event.object) !== event.object) return "it names two objects";
      if (event.remnant) return cloud.objects.has(event.object) ? `object ${event.object} still exists` : undefined;
      return cloud.objects.has(event.object) ? undefined : `the cloud has no object ${event.object}`;
    default:
      return undefined;
  }
}
