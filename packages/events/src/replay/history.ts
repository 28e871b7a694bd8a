import { contains, parseAddress } from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Event, Recorded } from "../events.js";
import type { ObjectId, OutputSource } from "../world.js";
import { describeEvent, subjectOf } from "./describe.js";

/** An event in the answer to "why is this so?". */
export interface HistoryEntry {
  readonly position: number;
  /** Counted from 1. */
  readonly step: number;
  readonly type: Event["type"];
  readonly address: string;
  readonly object: ObjectId | undefined;
  readonly description: string;
}

const OUTPUT = "output.";

/** Follows a replay, to tell afterwards which events made a resource or an output what it is. */
export class History {
  readonly #asked: string;
  readonly #covers: (address: string) => boolean;
  readonly #causes = new Map<string, HistoryEntry[]>();
  #sources: readonly OutputSource[] = [];

  /** `address` is `output.NAME`, a resource instance, or a resource or module, which stands for all that it holds. */
  constructor(address: string) {
    this.#asked = address;
    const outer = parseAddress(address);
    if (!outer) throw new InputError(`${JSON.stringify(address)} is no address: give TYPE.NAME or output.NAME`);
    this.#covers = (text) => {
      const inner = parseAddress(text);
      return inner !== undefined && contains(outer, inner);
    };
  }

  add({ position, event, world }: Recorded): void {
    const { address, object } = subjectOf(event);
    if (address === undefined || event.type === "operation-started") return;
    const causes = this.#at(address);
    causes.push({ position, step: world.steps, type: event.type, address, object, description: describeEvent(event) });
    // An object takes its past with it.
    if (event.type === "resource-moved") {
      this.#causes.set(event.to, this.#at(event.to).concat(causes.filter((cause) => mayConcern(cause, object))));
    }
    if (event.type === "output-set" && address === this.#asked) this.#sources = event.output.sources;
  }

  /** In order. For an output, also what happened to the objects that its last value was read from. */
  chain(): HistoryEntry[] {
    const addresses = [...this.#causes.keys()];
    const own = addresses.filter(this.#covers).flatMap((address) => this.#at(address));
    if (own.length === 0) throw new InputError(this.#notFound(addresses));
    const objects = new Set(this.#sources.map(({ object }) => object));
    const read = new Set(this.#sources.map(({ address }) => address));
    const ofSources = addresses.flatMap((address) =>
      this.#at(address).filter(({ object }) => (object === undefined ? read.has(address) : objects.has(object))),
    );
    return [...new Set([...own, ...ofSources])].sort((a, b) => a.position - b.position);
  }

  #at(address: string): HistoryEntry[] {
    const causes = this.#causes.get(address) ?? [];
    this.#causes.set(address, causes);
    return causes;
  }

  #notFound(addresses: readonly string[]): string {
    const wantsOutput = this.#asked.startsWith(OUTPUT);
    const known = addresses.filter((address) => address.startsWith(OUTPUT) === wantsOutput).sort();
    const some =
      known.length === 0 ? "" : `; the log has ${known.slice(0, 5).join(", ")}${known.length > 5 ? ", …" : ""}`;
    return `no event is about ${this.#asked}${some}`;
  }
}

function mayConcern(cause: HistoryEntry, object: ObjectId | undefined): boolean {
  return cause.object === undefined || cause.object === object;
}
