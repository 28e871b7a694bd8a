import type { Event } from "../events.js";
import type { ObjectId, OutputSource, State, TrackedObject, TrackedOutput } from "../world.js";

/** An object, or the address at which a plan is to create one. */
type SourceKey = ObjectId | string;

const keyOf = ({ address, object }: OutputSource): SourceKey => object ?? address;

export interface MissingSource extends OutputSource {
  /** The event since which the output has referenced it in vain. */
  readonly since: number;
}

interface Watched {
  readonly name: string;
  readonly sources: Map<SourceKey, OutputSource>;
  /** The oldest first. */
  readonly missing: Map<SourceKey, MissingSource>;
}

export interface Dangling {
  readonly name: string;
  /** The oldest first, and never empty. */
  readonly missing: readonly MissingSource[];
}

/** Is told when an output starts or stops referencing a missing object, with the same `source` both times. */
export type MissingListener = (name: string, source: MissingSource, isMissing: boolean) => void;

/** `danglingOutputs`, kept up event by event. It trusts each output's own list of sources, and reads no value. */
export class OutputWatch {
  /** At how many addresses the state holds each object: an import may add a second. */
  readonly #tracked = new Map<SourceKey, number>();
  readonly #readers = new Map<SourceKey, Set<Watched>>();
  readonly #outputs = new Map<string, Watched>();
  readonly #untold = new Set<Watched>();
  readonly #listener: MissingListener | undefined;

  constructor(state: State, listener?: MissingListener) {
    this.#listener = listener;
    for (const resource of [...state.resources.values(), ...state.deposed.values()]) this.#enter(resource);
    for (const output of state.outputs.values()) this.#set(output, 0);
    for (const resource of state.resources.values()) this.#fulfil(resource);
  }

  add(event: Event, position: number): void {
    switch (event.type) {
      case "resource-created":
      case "resource-imported":
        this.#enter(event.resource);
        break;
      case "resource-failed":
        if (event.leaves === "tainted") this.#enter(event.resource);
        break;
      case "resource-found-missing":
      case "resource-forgotten":
      case "resource-destroyed":
        this.#leave(event.object, position);
        break;
      case "output-set":
        this.#set(event.output, position);
        break;
      case "output-withdrawn":
        this.#set({ name: event.name, sources: [] }, position);
        this.#outputs.delete(event.name);
        break;
    }
  }

  /** The outputs that dangle now and were not given before, oldest first. */
  takeDangling(): Dangling[] | undefined {
    if (this.#untold.size === 0) return undefined;
    const dangling = [...this.#untold].map(({ name, missing }) => ({ name, missing: [...missing.values()] }));
    this.#untold.clear();
    return dangling;
  }

  #enter(resource: TrackedObject): void {
    const { object } = resource;
    this.#tracked.set(object, (this.#tracked.get(object) ?? 0) + 1);
    for (const reader of this.#readers.get(object) ?? []) this.#found(reader, object);
    this.#fulfil(resource);
  }

  /** What was read from the plan for this address now stands for this object. */
  #fulfil({ address, object }: TrackedObject): void {
    for (const reader of this.#readers.get(address) ?? []) {
      this.#read(reader, { address, object });
      this.#unread(reader, address);
    }
  }

  #leave(object: ObjectId, position: number): void {
    const left = (this.#tracked.get(object) ?? 0) - 1;
    if (left > 0) {
      this.#tracked.set(object, left);
      return;
    }
    this.#tracked.delete(object);
    for (const reader of this.#readers.get(object) ?? []) this.#lost(reader, object, position);
  }

  #set({ name, sources }: Pick<TrackedOutput, "name" | "sources">, position: number): void {
    const watched = this.#outputs.get(name) ?? { name, sources: new Map(), missing: new Map() };
    this.#outputs.set(name, watched);
    const dropped = new Set<SourceKey>(watched.sources.keys());
    for (const source of sources) {
      const key = keyOf(source);
      dropped.delete(key);
      this.#read(watched, source);
      if (!this.#tracked.has(key)) this.#lost(watched, key, position);
    }
    for (const key of dropped) this.#unread(watched, key);
  }

  #read(watched: Watched, source: OutputSource): void {
    const key = keyOf(source);
    watched.sources.set(key, source);
    this.#readers.set(key, (this.#readers.get(key) ?? new Set<Watched>()).add(watched));
  }

  #unread(watched: Watched, key: SourceKey): void {
    watched.sources.delete(key);
    const readers = this.#readers.get(key);
    if (readers?.delete(watched) && readers.size === 0) this.#readers.delete(key);
    this.#found(watched, key);
  }

  #lost(watched: Watched, key: SourceKey, since: number): void {
    if (watched.missing.has(key)) return;
    if (watched.missing.size === 0) this.#untold.add(watched);
    const source = { ...(watched.sources.get(key) as OutputSource), since };
    watched.missing.set(key, source);
    this.#listener?.(watched.name, source, true);
  }

  #found(watched: Watched, key: SourceKey): void {
    const source = watched.missing.get(key);
    if (!source) return;
    watched.missing.delete(key);
    if (watched.missing.size === 0) this.#untold.delete(watched);
    this.#listener?.(watched.name, source, false);
  }
}
