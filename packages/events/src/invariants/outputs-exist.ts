import type { Event } from "../events.js";
import type { ObjectId, OutputSource, State, TrackedOutput } from "../world.js";

interface Watched {
  readonly output: TrackedOutput;
  /** How many of the objects that it references are missing. */
  missing: number;
}

export interface Dangling {
  readonly name: string;
  readonly source: OutputSource;
  /** The event since which the output has referenced a missing object without a break. */
  readonly since: number;
}

/** `danglingOutputs`, kept up event by event. It trusts each output's own list of sources, and reads no value. */
export class OutputWatch {
  /** At how many addresses the state holds each object: an import may add a second. */
  readonly #tracked = new Map<ObjectId | undefined, number>();
  readonly #readers = new Map<ObjectId | undefined, Set<Watched>>();
  readonly #outputs = new Map<string, Watched>();
  readonly #since = new Map<string, number>();
  readonly #untold = new Set<string>();

  constructor(state: State) {
    for (const { object } of [...state.resources.values(), ...state.deposed.values()]) this.#count(object, 1, 0);
    for (const output of state.outputs.values()) this.#set(output, 0);
  }

  add(event: Event, position: number): void {
    switch (event.type) {
      case "resource-created":
      case "resource-imported":
        this.#count(event.resource.object, 1, position);
        break;
      case "resource-failed":
        if (event.leaves === "tainted") this.#count(event.resource.object, 1, position);
        break;
      case "resource-found-missing":
      case "resource-forgotten":
      case "resource-destroyed":
        this.#count(event.object, -1, position);
        break;
      case "output-set":
        this.#set(event.output, position);
        break;
      case "output-withdrawn":
        this.#unwatch(event.name);
        this.#note(event.name, false, position);
        break;
    }
  }

  /** The outputs that dangle now and were not given before, oldest first. */
  takeDangling(): Dangling[] | undefined {
    if (this.#untold.size === 0) return undefined;
    const dangling = [...this.#untold].map((name) => {
      const { sources } = (this.#outputs.get(name) as Watched).output;
      const source = sources.find(({ object }) => !this.#tracked.has(object)) as OutputSource;
      return { name, source, since: this.#since.get(name) as number };
    });
    this.#untold.clear();
    return dangling;
  }

  #count(object: ObjectId, change: 1 | -1, position: number): void {
    const before = this.#tracked.get(object) ?? 0;
    const after = Math.max(before + change, 0);
    if (after === 0) this.#tracked.delete(object);
    else this.#tracked.set(object, after);
    if (before > 0 === after > 0) return;
    this.#readers.get(object)?.forEach((reader) => {
      reader.missing -= change;
      this.#note(reader.output.name, reader.missing > 0, position);
    });
  }

  #set(output: TrackedOutput, position: number): void {
    this.#unwatch(output.name);
    const watched = { output, missing: 0 };
    for (const { object } of output.sources) {
      const readers = this.#readers.get(object) ?? new Set();
      if (readers.has(watched)) continue;
      this.#readers.set(object, readers.add(watched));
      if (!this.#tracked.has(object)) watched.missing++;
    }
    this.#outputs.set(output.name, watched);
    this.#note(output.name, watched.missing > 0, position);
  }

  #unwatch(name: string): void {
    const watched = this.#outputs.get(name);
    if (!watched) return;
    this.#outputs.delete(name);
    for (const { object } of watched.output.sources) {
      const readers = this.#readers.get(object);
      if (readers?.delete(watched) && readers.size === 0) this.#readers.delete(object);
    }
  }

  #note(name: string, dangles: boolean, position: number): void {
    if (!dangles) {
      this.#since.delete(name);
      this.#untold.delete(name);
    } else if (!this.#since.has(name)) {
      this.#since.set(name, position);
      this.#untold.add(name);
    }
  }
}
