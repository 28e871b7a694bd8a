// The legacy SDK refuses a null in any list or set (hashicorp/terraform#20909). Other providers mostly do.
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { Mapping, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Layout } from "../generic/layout.js";

/** The path of the first argument, at any depth of blocks, that is a list with a null in it. */
export function listWithNull(layout: Layout, block: Value): string | undefined {
  if (!(block instanceof Mapping)) return undefined;
  for (const { name, path, nested } of layout.fields) {
    const value = block.get(name);
    if (value === undefined || value instanceof Null) continue;
    if (!nested) {
      if (value instanceof Sequence && value.items.some((item) => item instanceof Null)) return path;
      continue;
    }
    for (const inner of value instanceof Mapping && value.kind === "object" ? [value] : elementsOf(value)) {
      const found = listWithNull(nested.layout, inner);
      if (found) return found;
    }
  }
  return undefined;
}
