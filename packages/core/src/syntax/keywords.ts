import { NULL, type Value } from "../values/value.js";

/** The bare words that are values, in native and JSON syntax alike. */
export const KEYWORDS: ReadonlyMap<string, Value> = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", NULL],
]);
