import { NOTHING, type Trace } from "./trace.js";

/** A named value, which is traced once. */
export interface Definition {
  readonly compute: () => Trace;
  trace?: Trace;
}

const MAX_CHAIN = 100;

/** Traces definitions that name each other, in chains of any length, within a bounded stack. */
export class Definitions {
  /** Those begun and not finished. Each waits for the next. */
  readonly #open: Definition[] = [];
  /** How many were open when the stack was last unwound. */
  #resumedAt = 0;

  traceOf(definition: Definition): Trace {
    if (definition.trace) return definition.trace;
    // Stands in meanwhile, so that a cycle ends. Validation reports it.
    definition.trace = NOTHING;
    const open = this.#open.push(definition);
    if (open === 1) this.#finishAll();
    else if (open - this.#resumedAt > MAX_CHAIN) throw new RangeError("The chain of definitions is too long.");
    else this.#finish(definition);
    return definition.trace;
  }

  #finish(definition: Definition): void {
    definition.trace = definition.compute();
    this.#open.pop();
  }

  /** A chain that grows too deep is unwound, and taken up again from its far end. Tracing twice does no harm. */
  #finishAll(): void {
    for (let last = this.#open.at(-1); last; last = this.#open.at(-1)) {
      this.#resumedAt = this.#open.length;
      try {
        this.#finish(last);
      } catch (error) {
        if (!(error instanceof RangeError) || this.#open.length === this.#resumedAt) throw error;
      }
    }
  }
}
