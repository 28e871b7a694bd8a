import { elementsOf, isKnown, isNull } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";

export type ValueState = "unknown" | "null" | "empty" | "filled";

export function stateOf(marked: Value): ValueState {
  const value = unmark(marked);
  if (isNull(value)) return "null";
  if (!isKnown(value)) return "unknown";
  const isCollection = value instanceof Sequence || value instanceof Mapping;
  return value === "" || (isCollection && elementsOf(value).length === 0) ? "empty" : "filled";
}
