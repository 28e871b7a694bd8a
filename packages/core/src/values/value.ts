import type { Num } from "./number.js";
import type { Type } from "./type.js";

/** Strings (always NFC) and bools are JavaScript's own, since most values are one of the two. Values never change. */
export type Value = Unmarked | Marked;

/** A value that is not itself marked, though something inside it may be. */
export type Unmarked = string | boolean | Num | Null | Unknown | Sequence | Mapping;

export class Null {
  readonly kind = "null";
  /** @internal */
  constructor(/** @internal */ readonly type: Type) {}
}

/** What is already certain about an unknown value. */
export interface Refinement {
  readonly notNull?: boolean;
  /** How a string starts. */
  readonly prefix?: string;
  /** The bounds of a number, both included. */
  readonly min?: Num;
  readonly max?: Num;
  /** The bounds of a collection's length, both included. */
  readonly minLength?: number;
  readonly maxLength?: number;
}

export class Unknown {
  readonly kind = "unknown";
  /** @internal */
  constructor(
    /** @internal */ readonly type: Type,
    /** @internal */ readonly refinement?: Refinement,
  ) {}
}

/** What is inside a sequence or a mapping, at any depth. Worked out once, so that asking never walks a large value. */
export interface Contents {
  readonly marks: Marks;
  readonly known: boolean;
  /** Levels of nesting, this one included. */
  readonly depth: number;
  /** Elements at all levels, counting a shared one each time that it appears. */
  readonly size: number;
  /** In all the strings, counted likewise. */
  readonly characters: number;
}

function contentsOf(elements: readonly Value[]): Contents {
  const contents = { marks: 0, known: true, depth: 1, size: elements.length, characters: 0 };
  for (let element of elements) {
    if (typeof element === "object" && element.kind === "marked") {
      contents.marks |= element.marks;
      element = element.value;
    }
    if (typeof element === "string") contents.characters += element.length;
    if (typeof element !== "object") continue;
    if (element.kind === "unknown") contents.known = false;
    else if (element.kind !== "number" && element.kind !== "null") {
      const inner = element.contents;
      contents.marks |= inner.marks;
      contents.known &&= inner.known;
      contents.depth = Math.max(contents.depth, inner.depth + 1);
      contents.size += inner.size;
      contents.characters += inner.characters;
    }
  }
  return contents;
}

export class Sequence {
  #contents: Contents | undefined;

  /** @internal */
  constructor(
    readonly kind: "list" | "set" | "tuple",
    readonly items: readonly Value[],
    /** @internal `dynamic` for a tuple. */
    readonly elementType: Type,
  ) {}

  /** @internal */
  get contents(): Contents {
    this.#contents ??= contentsOf(this.items);
    return this.#contents;
  }
}

/** Keys and values are parallel arrays, so that all objects of one schema can share their keys. */
export class Mapping {
  #positions: Map<string, number> | undefined;
  #contents: Contents | undefined;

  /** @internal */
  constructor(
    readonly kind: "map" | "object",
    /** @internal Distinct, and sorted by `compareStrings`. */
    readonly keys: readonly string[],
    /** @internal */ readonly values: readonly Value[],
    /** @internal `dynamic` for an object. */
    readonly elementType: Type,
  ) {}

  /** @internal */
  get contents(): Contents {
    this.#contents ??= contentsOf(this.values);
    return this.#contents;
  }

  entries(): [string, Value][] {
    return this.keys.map((key, position) => [key, this.values[position] as Value]);
  }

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
  /** @internal */
  constructor(
    readonly value: Unmarked,
    /** @internal */ readonly marks: Marks,
  ) {}
}

export const NULL: Null = new Null("dynamic");
export const UNKNOWN: Unknown = new Unknown("dynamic");
