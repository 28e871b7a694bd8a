import type { Num } from "./number.js";
import type { Type } from "./type.js";

/** Strings (always NFC) and bools are JavaScript's own, since most values are one of the two. Values never change. */
export type Value = string | boolean | Num | Null | Unknown | Sequence | Mapping | Marked;

export class Null {
  readonly kind = "null";
  constructor(readonly type: Type) {}
}

/** What is already certain about an unknown value. */
export interface Refinement {
  readonly notNull?: boolean;
}

export class Unknown {
  readonly kind = "unknown";
  constructor(
    readonly type: Type,
    readonly refinement?: Refinement,
  ) {}
}

export class Sequence {
  constructor(
    readonly kind: "list" | "set" | "tuple",
    readonly items: readonly Value[],
    /** `dynamic` for a tuple. */
    readonly elementType: Type,
  ) {}
}

/** Keys and values are parallel arrays, so that all objects of one schema can share their keys. */
export class Mapping {
  #positions: Map<string, number> | undefined;

  constructor(
    readonly kind: "map" | "object",
    /** Distinct, and sorted by `compareStrings`. */
    readonly keys: readonly string[],
    readonly values: readonly Value[],
    /** `dynamic` for an object. */
    readonly elementType: Type,
  ) {}

  get(key: string): Value | undefined {
    const position = this.#positionOf(key);
    return position < 0 ? undefined : this.values[position];
  }

  #positionOf(key: string): number {
    if (this.keys.length <= 128) return this.keys.indexOf(key);
    this.#positions ??= new Map(this.keys.map((name, position) => [name, position]));
    return this.#positions.get(key) ?? -1;
  }
}

export const SENSITIVE = 1;
export const EPHEMERAL = 2;

/** A set of `SENSITIVE` and `EPHEMERAL`, as bits. */
export type Marks = number;

export class Marked {
  readonly kind = "marked";
  constructor(
    readonly value: Exclude<Value, Marked>,
    readonly marks: Marks,
  ) {}
}

export const NULL: Null = new Null("dynamic");
export const UNKNOWN: Unknown = new Unknown("dynamic");
