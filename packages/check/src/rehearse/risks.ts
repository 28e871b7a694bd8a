import type { Recovery } from "../findings/finding.js";
import type { Breach } from "../lifecycle/breach.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Property } from "../properties/property.js";

/** A breach as it was first seen, with what was learned of it since. */
export interface Risk {
  readonly breach: Breach;
  readonly history: readonly PlayedStep[];
  /** All the instances that it was seen at. */
  readonly addresses: Set<string>;
  /** Sentences that say when it happens. */
  readonly conditions: string[];
  /** How many crash points lead to it. */
  crashPoints: number;
  recovery?: Recovery | undefined;
  /** In the place of what its property would advise. */
  advice?: string;
}

/** The breaches of a rehearsal, one for each key. */
export class Risks {
  readonly #byKey = new Map<string, Risk>();

  get all(): Risk[] {
    return [...this.#byKey.values()];
  }

  of({ key }: Pick<Breach, "key">): Risk | undefined {
    return this.#byKey.get(key);
  }

  breaks({ name }: Property): boolean {
    return this.all.some(({ breach }) => breach.property === name);
  }

  drop({ breach }: Risk): void {
    this.#byKey.delete(breach.key);
  }

  /** Gives those that are new. */
  add(breaches: readonly Breach[], history: readonly PlayedStep[]): Risk[] {
    return breaches.flatMap((breach) => {
      const known = this.of(breach);
      const risk = known ?? { breach, history, addresses: new Set<string>(), conditions: [], crashPoints: 0 };
      this.#byKey.set(breach.key, risk);
      if (breach.address) risk.addresses.add(breach.address);
      return known ? [] : risk;
    });
  }
}
