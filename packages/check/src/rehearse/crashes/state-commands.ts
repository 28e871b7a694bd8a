// What `terraform import` and `terraform state rm` do, as events.

import { unmark } from "@tfsim/core/values/marks.js";
import type { Event } from "@tfsim/events/events.js";
import type { State, TrackedObject } from "@tfsim/events/world.js";
import { eventsOf, type PlayedStep } from "../../lifecycle/played-step.js";
import type { Trial } from "../../search/trial.js";

/** The objects that the failed creates of the last step left in the cloud alone. */
export function untrackedIn({ history }: Trial): TrackedObject[] {
  return eventsOf(history.slice(-1), "resource-failed").flatMap(({ event }) =>
    event.leaves === "untracked" ? event.resource : [],
  );
}

export const importing = (tracked: TrackedObject, address = tracked.address): Event[] => [
  { type: "resource-imported", resource: { ...tracked, address, status: "ready", dependencies: [] } },
];

/** `state rm` takes the deposed objects of an instance too. */
export function objectsAt({ resources, deposed }: State, address: string): TrackedObject[] {
  const current = resources.get(address);
  return [...(current ? [current] : []), ...deposed.valueSeq().filter((tracked) => tracked.address === address)];
}

export const removing = (state: State, address: string): Event[] =>
  objectsAt(state, address).map(({ object }) => ({ type: "resource-forgotten", address, object }));

/** An object's id if it is a real one: it came with the state, or the configuration spells it out. */
export function realIdOf({ object, value }: TrackedObject, history: readonly PlayedStep[]): string | null {
  const id = unmark(value.get("id") ?? false);
  if (typeof id !== "string") return null;
  if (object <= (history[0]?.outcome.before.lastObject ?? 0)) return id;
  const maker = history.find(({ outcome }) => outcome.world.lastObject >= object);
  const made = eventsOf(maker ? [maker] : [], "resource-created", "resource-failed").flatMap(({ event }) =>
    "resource" in event && event.resource.object === object ? event.resource.address : [],
  );
  const planned = maker?.outcome.plan?.changes.find(({ address, after }) => after && made.includes(address))?.after;
  return planned?.values.some((setting) => unmark(setting) === id) ? id : null;
}
