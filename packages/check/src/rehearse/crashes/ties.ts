import { withoutKeys } from "@tfsim/core/flow/site.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Value } from "@tfsim/core/values/value.js";
import { NO_LINKS, type TrackedObject } from "@tfsim/events/world.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import { eventsOf, type PlayedStep } from "../../lifecycle/played-step.js";

/** Long enough to tell one object from another: an id, or a name within an ARN or a document. */
const WORD = /[\w.-]{4,}/g;

function addWords(value: Value, words: Set<string>): void {
  const bare = unmark(value);
  if (typeof bare === "string") for (const word of bare.match(WORD) ?? []) words.add(word);
  else for (const element of elementsOf(bare)) addWords(element, words);
}

/** An instance that the change or its revert touches, with all that its objects ever are. */
class Touched {
  readonly above = new Set<Touched>();
  readonly below = new Set<Touched>();
  readonly words = new Set<string>();
  readonly dependencies = new Set<string>();
  readonly keys = new Set<string>();
  readonly holds = new Set<string>();

  constructor(readonly address: string) {}

  add({ value, dependencies }: TrackedObject, keys: readonly string[], holds: readonly string[]): void {
    addWords(value, this.words);
    for (const block of dependencies) this.dependencies.add(block);
    for (const key of keys) this.keys.add(key);
    for (const key of holds) this.holds.add(key);
  }

  needs(other: Touched): void {
    this.above.add(other);
    other.below.add(this);
  }
}

function closure(start: Iterable<Touched>, side: "above" | "below"): Set<Touched> {
  const found = new Set(start);
  for (const touched of found) for (const other of touched[side]) found.add(other);
  return found;
}

function indexBy(all: Iterable<Touched>, namesOf: (touched: Touched) => Iterable<string>): Map<string, Touched[]> {
  const index = new Map<string, Touched[]>();
  for (const touched of all) for (const name of namesOf(touched)) append(index, name, touched);
  return index;
}

export interface Neighbourhood {
  readonly members: readonly string[];
  /** They need some of the members too, and have nothing else to do with them. */
  readonly bystanders: readonly string[];
}

/** So many more instances are cheap enough to take along. */
const FEW = 10;

/** Which of the touched instances have to do with each other, through their values or through the cloud. */
export class Ties {
  readonly #touched = new Map<string, Touched>();
  /** The keys that several objects have at one time, which therefore keep none from being made. */
  readonly #shared = new Set<string>();

  /** `steps` are the change and its revert. */
  constructor(steps: readonly PlayedStep[]) {
    const events = eventsOf(steps, "change-planned", "cloud-reacted").map(({ event }) => event);
    for (const event of events) {
      const { address } = event;
      const isIdle = event.type === "change-planned" && (event.action === "read" || event.action === "move");
      if (address !== undefined && !isIdle) this.#at(address);
    }
    for (const event of events) {
      if (event.type !== "change-planned" || event.from === undefined) continue;
      if (this.#touched.has(event.from) || this.#touched.has(event.address))
        this.#join([event.from, event.address].map((it) => this.#at(it)));
    }
    for (const world of steps.flatMap(({ outcome }) => [outcome.before, outcome.world])) {
      const borne = new Set<string>();
      for (const tracked of [...world.state.resources.values(), ...world.state.deposed.values()]) {
        const touched = this.#touched.get(tracked.address);
        if (!touched) continue;
        const { keys, holds } = world.cloud.objects.get(tracked.object)?.links ?? NO_LINKS;
        touched.add(tracked, keys, holds);
        for (const key of keys) (borne.has(key) ? this.#shared : borne).add(key);
      }
    }
    this.#tieByValues();
    this.#tieByCloud();
  }

  get size(): number {
    return this.#touched.size;
  }

  get all(): string[] {
    return [...this.#touched.keys()];
  }

  /**
   * The instances around one, the fewest first: what follows from it, with all that those need. Where that is much,
   * as below an object that gathers a whole block, what the instance itself needs may do.
   */
  around(address: string): Neighbourhood[] {
    const own = [this.#at(address)];
    const below = closure(own, "below");
    const wide = closure(below, "above");
    const narrow = new Set([...below, ...closure(own, "above")]);
    const addressesOf = (all: Iterable<Touched>): string[] => [...all].map((touched) => touched.address).sort();
    return (wide.size > narrow.size + FEW ? [narrow, wide] : [wide]).map((members) => ({
      members: addressesOf(members),
      bystanders: addressesOf([...closure(members, "below")].filter((touched) => !wide.has(touched))),
    }));
  }

  #at(address: string): Touched {
    const touched = this.#touched.get(address) ?? new Touched(address);
    this.#touched.set(address, touched);
    return touched;
  }

  #join([first, ...others]: readonly Touched[]): void {
    for (const other of others) {
      other.needs(first as Touched);
      first?.needs(other);
    }
  }

  /** Of a block that it depends on, an instance needs those that it names, or else all in its reach. */
  #tieByValues(): void {
    const blocks = indexBy(this.#touched.values(), ({ address }) => [withoutKeys(address)]);
    const namedIn = new Map([...blocks].map(([block, instances]) => [block, indexBy(instances, ({ words }) => words)]));
    for (const touched of this.#touched.values()) {
      const own = placementOf(touched.address);
      for (const block of touched.dependencies) {
        const instances = blocks.get(block) ?? [];
        const named = (instances.length > 1 ? [...touched.words] : []).flatMap((word) => {
          const bearers = namedIn.get(block)?.get(word);
          return bearers?.length === 1 ? bearers : [];
        });
        for (const other of named.length > 0 ? named : instances) {
          const { modulePath, prefix } = placementOf(other.address);
          if (modulePath !== own.modulePath || prefix === own.prefix) touched.needs(other);
        }
      }
    }
  }

  /** Objects under one key may collide, and one that holds a key may keep another from going. */
  #tieByCloud(): void {
    const found = indexBy(this.#touched.values(), ({ keys }) => keys);
    for (const [key, rivals] of found) if (!this.#shared.has(key)) this.#join(rivals);
    for (const touched of this.#touched.values()) {
      for (const key of touched.holds) for (const other of found.get(key) ?? []) touched.needs(other);
    }
  }
}
