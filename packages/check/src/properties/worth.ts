import { type Address, contains, parseAddress } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { type ObjectId, type TrackedObject, trackedAt } from "@tfsim/events/world.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { eventsOf, type PlayedStep } from "../lifecycle/played-step.js";

const LISTS = { holds_data: "keep", serves: "available" } as const;
type Kind = keyof typeof LISTS;

const parsed = cached((list: readonly string[]): Address[] => list.flatMap((text) => parseAddress(text) ?? []));

/** The entry of `keep` or `available` that covers an instance, in the model of any version that these steps ran on. */
export function listingOf(kind: Kind, address: string, history: readonly PlayedStep[]): Address | undefined {
  for (const { version } of history) {
    const list = version.configuration.model[LISTS[kind]];
    const entry = list && parsed(list).find((listed) => contains(listed, placementOf(address).address));
    if (entry) return entry;
  }
  return undefined;
}

/** Whether an object holds data, or serves, by its user's word or by its cloud's rules. */
export function worthOf(
  kind: Kind,
  { address, type, provider, value }: TrackedObject,
  { version }: PlayedStep,
  history: readonly PlayedStep[],
): { readonly isGuess: boolean } | undefined {
  if (listingOf(kind, address, history)) return { isGuess: false };
  return version.configuration.providers(provider.source).managed(type)?.worth(kind, value);
}

/** An object that a step deletes, or would if it got that far. */
export interface Deletion {
  /** At the address that it has once it is moved. */
  readonly tracked: TrackedObject;
  /** Nothing for one that the plan does not mention, and that dies with its parent. */
  readonly change?: ChangePlanned;
  readonly parent?: ObjectId;
  /** That it dies with its parent has no evidence. */
  readonly isGuess?: boolean;
}

const DELETING: readonly string[] = ["delete", "replace", "replace-create-first"];

export function deletionsIn(played: PlayedStep): Deletion[] {
  const deletions = new Map<ObjectId, Deletion>();
  for (const { event, world } of eventsOf([played], "change-planned", "cloud-reacted")) {
    const { address, object } = event;
    const isDeleted = event.type === "change-planned" ? DELETING.includes(event.action) : !event.now && !event.remnant;
    const tracked = isDeleted && address && object !== undefined && trackedAt(world.state, address, object);
    if (!tracked || deletions.has(tracked.object)) continue;
    const how = event.type === "change-planned" ? { change: event } : { parent: event.by, isGuess: event.guess };
    deletions.set(tracked.object, { tracked, ...how });
  }
  return [...deletions.values()];
}

export interface Loss extends Deletion {
  readonly assumes: readonly string[];
}

/** The deletions of the last step that take data with them. */
export function lossesIn(history: readonly PlayedStep[]): Loss[] {
  const played = history.at(-1) as PlayedStep;
  return deletionsIn(played).flatMap((deletion) => {
    const { tracked, isGuess } = deletion;
    const worth = worthOf("holds_data", tracked, played, history);
    if (!worth) return [];
    const assumes = [
      ...(worth.isGuess ? [`that a ${tracked.type} holds data`] : []),
      ...(isGuess ? [`that a ${tracked.type} is deleted with its parent`] : []),
    ];
    return { ...deletion, assumes };
  });
}

export function fateOf({ change }: Deletion): string {
  if (!change) return "is deleted by the cloud, along with another object";
  if (change.deposed) return "has a deposed object, which is deleted";
  return change.reason ? "is replaced, and starts empty" : "is deleted";
}
