import { MAX_NESTING_DEPTH, MAX_VALUE_CHARACTERS, MAX_VALUE_ELEMENTS } from "../limits.js";
import { pastLimit } from "./call-error.js";

// A function that can give far more than it was given asks these before it builds its result.

const limit = (most: number, unit: string) => (count: number) => {
  if (count > most) throw pastLimit(`this is past tfsim's limit of ${most} ${unit}`);
};

type Limit = (count: number) => void;

export const limitCharacters: Limit = limit(MAX_VALUE_CHARACTERS, "characters in a string");
export const limitElements: Limit = limit(MAX_VALUE_ELEMENTS, "elements in a value");
export const limitDepth: Limit = limit(MAX_NESTING_DEPTH, "levels of nesting");
export const limitMatches: Limit = limit(100_000, "matches of a pattern");
export const limitPattern: Limit = limit(16_384, "characters in a pattern");

/** For work that takes microseconds a character: YAML, CSV, patterns, compression, and cases and clusters beyond ASCII. */
export const limitScanned: Limit = limit(2 * 1024 * 1024, "characters that this function reads");

export function replaceWithinLimit(text: string, old: string, replacement: string): string {
  let count = 0;
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length)) {
    limitCharacters(text.length + ++count * (replacement.length - old.length));
  }
  return count === 0 ? text : text.split(old).join(replacement);
}

/** Joins pieces as they are made, and stops as soon as the whole is too long. */
export function joinWithinLimit<T>(
  sources: readonly T[],
  separator: string,
  render: (source: T, position: number) => string,
): string {
  let text = "";
  for (let position = 0; position < sources.length; position++) {
    text += (position === 0 ? "" : separator) + render(sources[position] as T, position);
    limitCharacters(text.length);
  }
  return text;
}
