import type { Event } from "@tfsim/events/events.js";
import { evolve } from "@tfsim/events/evolve.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { Precedents, type RealRecord } from "@tfsim/providers/recorded/precedents.js";
import { RecordedAnswers } from "@tfsim/providers/recorded/recorded-answers.js";
import type { Configuration } from "../../engine/configuration.js";
import { Adoption, type Versions } from "./adoption.js";
import type { StoredState } from "./stored-state.js";

export interface RealStartOptions {
  /** What a saved plan decided, by address. */
  readonly changes?: RealRecord["changes"];
  /** A search will draw other inputs than the real ones. */
  readonly isVaried?: boolean;
}

/** A real state to start from, with what it records of providers and data sources. */
export class RealStart {
  /** The events that bring it into an empty world. */
  readonly adopted: readonly Event[];
  readonly #answers: RecordedAnswers;
  readonly #precedents: Precedents;

  constructor(
    state: StoredState,
    versions: Versions,
    { changes = new Map(), isVaried = false }: RealStartOptions = {},
  ) {
    const { events, imports, written } = new Adoption(state, versions);
    const start = events.reduce(evolve, EMPTY_WORLD);
    this.adopted = events;
    this.#answers = new RecordedAnswers(start, isVaried);
    this.#precedents = new Precedents({ start, isTyped: state.isTyped, written, changes, imports });
  }

  /** The configuration, with providers and data sources that keep to the record. */
  inform(configuration: Configuration): Configuration {
    return { ...configuration, answers: configuration.answers.with(this.#answers), precedents: this.#precedents };
  }

  /** Takes what is asked during `work` to be what the record answers. */
  learn<T>(work: () => T): T {
    this.#answers.isLearning = this.#precedents.isLearning = true;
    try {
      return work();
    } finally {
      this.#answers.isLearning = this.#precedents.isLearning = false;
    }
  }
}
