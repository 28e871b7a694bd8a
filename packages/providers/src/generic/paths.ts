import type { Type } from "@tfsim/core/values/type.js";
import { Mapping, Marked, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Path } from "../knowledge/model.js";
import { fieldOf, type Layout } from "./layout.js";

/** The last step of a path that stands for a number of blocks. */
export const COUNT = "#";

function typeAt(type: Type | undefined, steps: readonly string[]): Type | undefined {
  const [step, ...rest] = steps;
  if (step === undefined || type === undefined || type === "dynamic") return type;
  if (typeof type === "string" || type.kind === "tuple") return undefined;
  if (step === COUNT) return rest.length === 0 ? "number" : undefined;
  return type.kind === "object" ? typeAt(type.attributes.get(step), rest) : typeAt(type.element, steps);
}

/** The type of what a path names, or nothing if the schema has no such thing. */
export function typeAtPath(layout: Layout, path: Path): Type | undefined {
  const [name = "", ...rest] = path.split(".");
  const field = fieldOf(layout, name);
  if (field?.nested && rest.length > 0 && rest[0] !== COUNT) return typeAtPath(field.nested.layout, rest.join("."));
  return typeAt(field?.type, rest);
}

/** The strings that a path leads to, through any collections on the way and at its end. */
export function stringsAt(
  value: Value | undefined,
  steps: readonly string[],
  depth = 0,
  found: string[] = [],
): string[] {
  const step = steps[depth];
  if (typeof value === "string") {
    if (step === undefined) found.push(value);
  } else if (value instanceof Marked) {
    stringsAt(value.value, steps, depth, found);
  } else if (value instanceof Mapping && value.kind === "object" && step !== undefined) {
    stringsAt(value.get(step), steps, depth + 1, found);
  } else if (value instanceof Mapping || value instanceof Sequence) {
    for (const element of value instanceof Mapping ? value.values : value.items)
      stringsAt(element, steps, depth, found);
  }
  return found;
}
