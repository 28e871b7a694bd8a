import { formatAddress } from "@tfsim/core/addresses.js";
import { BUILT_IN_SOURCE } from "@tfsim/core/config/provider-names.js";
import { withAttributes } from "@tfsim/core/values/build.js";
import type { Event } from "@tfsim/events/events.js";
import type { ObjectId, State } from "@tfsim/events/world.js";
import { type ManagedType, Refusal } from "@tfsim/providers/provider.js";
import type { Overrides } from "@tfsim/sim/engine/overrides.js";

/** The address of an object that a drift step creates. */
export const OUTSIDE = "";

/**
 * Invented values follow from an object's identity, and so from the order of creates. With one identity for each step
 * and address, the real run and every simulated schedule get the same ids, ARNs and random values.
 */
export class Identities {
  readonly #given = new Map<string, ObjectId>();
  #last = 0;

  /** Keeps the identity that an event of the first simulation gives out. */
  note(step: number, event: Event, lastObject: ObjectId): void {
    if (lastObject <= this.#last) return;
    this.#last = lastObject;
    this.#given.set(`${step} ${"resource" in event ? event.resource.address : OUTSIDE}`, lastObject);
  }

  fresh(): ObjectId {
    return ++this.#last;
  }

  of(step: number, address: string): ObjectId {
    const key = `${step} ${address}`;
    if (!this.#given.has(key)) this.#given.set(key, this.fresh());
    return this.#given.get(key) as ObjectId;
  }

  /** Makes a simulated step invent what the real one did, in whatever order it creates. */
  overridesFor(step: number, { resources }: State): Overrides {
    return {
      settings: () => undefined,
      outputs: () => undefined,
      read: (_address, _provider, real) => real,
      managed: (address, { source }, real) => {
        const apply: ManagedType["apply"] = (prior, planned, request) => {
          const own = real.apply(prior, planned, request);
          if (prior || own instanceof Refusal) return own;
          const text = formatAddress(address);
          // The binary's own provider draws its ids at random, so the simulation takes them over.
          const id = source === BUILT_IN_SOURCE ? resources.get(text)?.value.get("id") : undefined;
          if (id !== undefined) return withAttributes(own, [["id", id]]);
          return real.apply(prior, planned, { ...request, object: this.of(step, text) });
        };
        return new Proxy(real, {
          get(target, name: keyof ManagedType) {
            const member = name === "apply" ? apply : target[name];
            return typeof member === "function" ? member.bind(target) : member;
          },
        });
      },
    };
  }
}
