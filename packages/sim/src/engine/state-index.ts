import type { State, TrackedData, TrackedObject } from "@tfsim/events/world.js";
import { type Placement, placementOf } from "./placement.js";

export interface Placed<T> {
  readonly placement: Placement;
  readonly item: T;
}

export type Stored = Placed<TrackedObject | TrackedData>;

const NOTHING: readonly never[] = [];

/** Part of the state, by resource and by block. */
class Shelf<T extends { readonly address: string }> {
  readonly all: readonly Placed<T>[];
  readonly #byResource = new Map<string, Placed<T>[]>();
  readonly #byBlock = new Map<string, Placed<T>[]>();

  constructor(items: readonly T[]) {
    this.all = items.map((item) => ({ placement: placementOf(item.address), item }));
    for (const placed of this.all) {
      append(this.#byResource, placed.placement.resource, placed);
      append(this.#byBlock, placed.placement.block, placed);
    }
  }

  ofResource(resource: string): readonly Placed<T>[] {
    return this.#byResource.get(resource) ?? NOTHING;
  }

  ofBlock(block: string): readonly Placed<T>[] {
    return this.#byBlock.get(block) ?? NOTHING;
  }
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

function valuesOf<T>(collection: { forEach(visit: (value: T) => void): unknown }): T[] {
  const values: T[] = [];
  collection.forEach((value) => void values.push(value));
  return values;
}

const oldestFirst = (a: TrackedObject, b: TrackedObject): number => a.object - b.object;

/** A state as it was when a walk began. */
export class StateIndex {
  readonly current: Shelf<TrackedObject>;
  readonly deposed: Shelf<TrackedObject>;
  readonly data: Shelf<TrackedData>;

  constructor({ resources, deposed, data }: State) {
    this.current = new Shelf(valuesOf(resources).sort(oldestFirst));
    this.deposed = new Shelf(valuesOf(deposed).sort(oldestFirst));
    this.data = new Shelf(valuesOf(data).sort((a, b) => (a.address < b.address ? -1 : 1)));
  }
}
