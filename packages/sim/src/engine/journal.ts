import type { Event, Recorded } from "@tfsim/events/events.js";
import { evolve } from "@tfsim/events/evolve.js";
import type { World } from "@tfsim/events/world.js";

/** Thrown through a step to stop it after its last allowed event. */
export class Interruption {}

/** The engine's only hold on the world: it emits events, and reads the world that they lead to. */
export class Journal {
  readonly events: Recorded[] = [];
  #recorded: World;
  #draft: Recorded[] | undefined;
  #isHeld = false;
  #allowance = Number.POSITIVE_INFINITY;

  constructor(
    public world: World,
    /** How many events came before. */
    private readonly offset: number,
    private readonly publish: (recorded: Recorded) => void,
  ) {
    this.#recorded = world;
  }

  emit(event: Event): void {
    this.world = evolve(this.world, event);
    const position = this.offset + this.events.length + (this.#draft?.length ?? 0) + 1;
    const recorded = { position, event, world: this.world };
    if (this.#draft) this.#draft.push(recorded);
    else this.#record(recorded);
  }

  /** No interruption falls between these events. */
  emitTogether(events: readonly Event[]): void {
    events.forEach((event, at) => {
      this.#isHeld = at < events.length - 1;
      this.emit(event);
    });
  }

  /** Throws an `Interruption` once this many more events are recorded. */
  interruptAfter(events: number): void {
    this.#allowance = events;
  }

  /** From here, events change a fork of the world that nobody sees until it is kept. */
  beginDraft(): void {
    this.#draft = [];
  }

  keepDraft(): void {
    const draft = this.#draft ?? [];
    this.#draft = undefined;
    for (const recorded of draft) this.#record(recorded);
  }

  dropDraft(): void {
    this.#draft = undefined;
    this.world = this.#recorded;
  }

  #record(recorded: Recorded): void {
    this.#recorded = recorded.world;
    this.events.push(recorded);
    this.publish(recorded);
    if (--this.#allowance > 0 || this.#isHeld) return;
    // What is recorded while the step winds down interrupts nothing.
    this.#allowance = Number.POSITIVE_INFINITY;
    this.world = recorded.world;
    throw new Interruption();
  }
}
