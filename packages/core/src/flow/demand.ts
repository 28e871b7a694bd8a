import type { Type } from "../values/type.js";
import { attributeOf, elementOf } from "./parts.js";
import { Container, NOTHING, type Trace } from "./trace.js";
import { hint } from "./uses.js";

/** Records what converting a value to a type needs of it. */
export function demand(trace: Trace, type: Type): void {
  if (trace.forms.length === 0 || type === "dynamic") return;
  for (const usage of trace.usages) usage.types.add(type);
  if (typeof type === "string") {
    hint(trace, type);
  } else if (type.kind === "object") {
    const containers = trace.forms.filter((form) => form instanceof Container);
    for (const [name, part] of type.attributes) {
      if (!type.optional?.has(name)) demand(attributeOf(trace, name), part);
      // An optional attribute is asked only of what is seen to have it.
      else for (const { fields } of containers) demand(fields.get(name) ?? NOTHING, part);
    }
  } else {
    hint(trace, type.kind === "map" ? "map" : "list");
    if (type.kind !== "tuple") demand(elementOf(trace), type.element);
  }
}
