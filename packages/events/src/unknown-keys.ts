import type { Value } from "@tfsim/core/values/value.js";

/** JSON from a newer writer, with its boxes read as values: their types have other numbers in another log. */
export type UnknownData = Value | number | null | readonly UnknownData[] | UnknownKeys;

export type UnknownKeys = ReadonlyMap<string, UnknownData>;

// They lie beside an object and not in it, so that neither a test for a key nor a changed copy takes them up.
const kept = new WeakMap<object, UnknownKeys>();

export function keepUnknownKeys(owner: object, keys: UnknownKeys): void {
  kept.set(owner, keys);
}

/** The keys that this very object had in the log that it was read from, and that this release does not know. */
export const unknownKeysOf = (owner: object): UnknownKeys | undefined => kept.get(owner);
