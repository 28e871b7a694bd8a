import type { Usage } from "@tfsim/core/flow/usage.js";
import { mapElements, set } from "@tfsim/core/values/build.js";
import { Sequence, type Value } from "@tfsim/core/values/value.js";

/** JSON has no sets. Strings that are given to `for_each` as they are, and never used as a list, must have been one. */
export function withLostSets(value: Value, usage: Usage | undefined): Value {
  if (!usage) return value;
  const isRepeatedOver = usage.hints.has("map") && !usage.hints.has("list");
  const isUntyped = value instanceof Sequence && value.kind === "tuple";
  if (isRepeatedOver && isUntyped && value.items.every((item) => typeof item === "string"))
    return set(value.items, "string");
  return mapElements(value, (item, key) => withLostSets(item, usage.fields.get(String(key)) ?? usage.element));
}
