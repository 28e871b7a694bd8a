import { elementsOf } from "@tfsim/core/values/inspect.js";
import { deepMarks, mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { Mapping, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import { valuesIn } from "../event-values.js";
import type { Event } from "../events.js";

/** A shorter secret is hidden only where it is the whole string: it would match inside too many others. */
const SHORTEST_SOUGHT = 6;

/**
 * The strings that a log marks as sensitive anywhere. Marks alone are not enough to hide them: a provider copies them
 * into other attributes, and drift writes them to the cloud, with no mark.
 */
export class Secrets {
  readonly #whole = new Set<string>();
  readonly #byOpening = new Map<string, string[]>();

  add(event: Event): void {
    for (const value of valuesIn(event)) this.addValue(value);
  }

  addValue(value: Value): void {
    this.#collect(value, false);
  }

  /** The value with every string that holds a secret marked. */
  hide(value: Value): Value {
    if (this.#whole.size === 0) return value;
    if (typeof value === "string") return this.#isIn(value) ? mark(value, SENSITIVE) : value;
    if (value instanceof Sequence) return new Sequence(value.kind, this.#hideAll(value.items), value.elementType);
    if (!(value instanceof Mapping)) return value;
    return new Mapping(value.kind, value.keys, this.#hideAll(value.values), value.elementType);
  }

  #hideAll(values: readonly Value[]): Value[] {
    return values.map((value) => this.hide(value));
  }

  #isIn(text: string): boolean {
    if (this.#whole.has(text)) return true;
    for (let start = 0; start + SHORTEST_SOUGHT <= text.length; start++) {
      const candidates = this.#byOpening.get(text.slice(start, start + SHORTEST_SOUGHT));
      if (candidates?.some((secret) => text.startsWith(secret, start))) return true;
    }
    return false;
  }

  #collect(value: Value, inherited: boolean): void {
    if (!inherited && deepMarks(value) === 0) return;
    const sensitive = inherited || marksOf(value) !== 0;
    const bare = unmark(value);
    for (const element of elementsOf(bare)) this.#collect(element, sensitive);
    if (typeof bare !== "string" || bare === "" || this.#whole.has(bare)) return;
    this.#whole.add(bare);
    const opening = bare.slice(0, SHORTEST_SOUGHT);
    this.#byOpening.set(opening, [...(this.#byOpening.get(opening) ?? []), bare]);
  }
}
