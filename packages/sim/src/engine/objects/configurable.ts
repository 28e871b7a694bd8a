import { typeOf } from "@tfsim/core/values/inspect.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { type Mapping, Null } from "@tfsim/core/values/value.js";
import { changing, selector } from "./schema-selection.js";

const computedOnlyIn = selector(({ computed, optional }) => computed && !optional);

/** An object with null for each attribute that no configuration can set. */
export function configurablePart(value: Mapping, schema: BlockSchema): Mapping {
  return changing(value, computedOnlyIn(schema), (item) => new Null(typeOf(item))) as Mapping;
}
