import { MAX_NESTING_DEPTH, MAX_VALUE_CHARACTERS, MAX_VALUE_ELEMENTS } from "../limits.js";
import { callFailed } from "./call-error.js";

// A function that can give far more than it was given asks these before it builds its result.

const limit = (most: number, unit: string) => (count: number) => {
  if (count > most) throw callFailed(`the result would be past tfsim's limit of ${most} ${unit}`);
};

export const limitCharacters: (count: number) => void = limit(MAX_VALUE_CHARACTERS, "characters in a string");
export const limitElements: (count: number) => void = limit(MAX_VALUE_ELEMENTS, "elements in a value");
export const limitDepth: (count: number) => void = limit(MAX_NESTING_DEPTH, "levels of nesting");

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
