import { identical } from "../../values/equality.js";
import { elementsOf } from "../../values/inspect.js";
import { Num } from "../../values/number.js";
import type { Value } from "../../values/value.js";

const TELLING_CHARACTERS = 200;

/** Equal for identical values, and seldom for others. */
function fingerprint(value: Value): string {
  if (value instanceof Num) return String(value.value);
  return typeof value === "object"
    ? elementsOf(value).map(fingerprint).join()
    : String(value).slice(-TELLING_CHARACTERS);
}

/** Wholly known, unmarked values of one type, found in constant time. */
export class ValueSet {
  readonly #alike = new Map<string, Value[]>();

  constructor(values: readonly Value[] = []) {
    for (const value of values) this.add(value);
  }

  has(value: Value): boolean {
    return this.#alike.get(fingerprint(value))?.some((other) => identical(value, other)) ?? false;
  }

  /** Says whether the value is new. */
  add(value: Value): boolean {
    const key = fingerprint(value);
    const alike = this.#alike.get(key);
    if (alike?.some((other) => identical(value, other))) return false;
    if (alike) alike.push(value);
    else this.#alike.set(key, [value]);
    return true;
  }
}
