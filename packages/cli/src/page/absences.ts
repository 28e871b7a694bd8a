import { printable } from "@tfsim/core/printable.js";
import type { Recorded } from "@tfsim/events/events.js";
import { type MissingSource, OutputWatch } from "@tfsim/events/invariants/outputs-exist.js";
import { describeMissing } from "@tfsim/events/replay/describe.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import type { Absence } from "./page-data.js";

interface Growing extends Absence {
  until?: number;
}

interface OfOutput {
  readonly all: Growing[];
  readonly open: Map<MissingSource, Growing>;
}

/** Follows a replay, and keeps for each output which of its objects were missing, and when. */
export class Absences {
  readonly #outputs = new Map<string, OfOutput>();
  /** Objects that the running step still means to create, each with the output that waits for it. */
  readonly #awaited = new Map<MissingSource, string>();
  readonly #touched = new Set<string>();
  #position = 0;
  readonly #watch = new OutputWatch(EMPTY_WORLD.state, (name, source, isMissing) => {
    if (!isMissing) this.#close(name, source);
    else if (source.object === undefined) this.#awaited.set(source, name);
    else this.#open(name, source);
  });

  /** Gives the names of the outputs whose missing objects this event changes. */
  add({ position, event }: Recorded): string[] {
    this.#position = position;
    this.#touched.clear();
    this.#watch.add(event, position);
    if (event.type === "step-finished") {
      for (const [source, name] of this.#awaited) this.#open(name, source);
      this.#awaited.clear();
    }
    return [...this.#touched];
  }

  dangles(name: string): boolean {
    return Boolean(this.#outputs.get(name)?.open.size);
  }

  of(name: string): readonly Absence[] | undefined {
    return this.#outputs.get(name)?.all;
  }

  #open(name: string, source: MissingSource): void {
    const output: OfOutput = this.#outputs.get(name) ?? { all: [], open: new Map() };
    const absence = { text: printable(describeMissing(source)), from: this.#position };
    output.all.push(absence);
    output.open.set(source, absence);
    this.#outputs.set(name, output);
    this.#touched.add(name);
  }

  #close(name: string, source: MissingSource): void {
    this.#awaited.delete(source);
    const open = this.#outputs.get(name)?.open;
    const absence = open?.get(source);
    if (!absence) return;
    absence.until = this.#position;
    open?.delete(source);
    this.#touched.add(name);
  }
}
