import { cached } from "@tfsim/core/cached.js";
import { mapElements, mapEntries } from "@tfsim/core/values/build.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { type AttributeSchema, isSingle, type Members, type Nesting } from "@tfsim/core/values/schema.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";

/** The attributes that a schema picks out: true for one itself, else how its nested objects are laid out. */
type SchemaSelection = ReadonlyMap<string, true | { readonly nesting: Nesting; readonly inner: SchemaSelection }>;

export function selector(
  picks: (attribute: AttributeSchema) => boolean | undefined,
): (schema: Members) => SchemaSelection {
  const select: (schema: Members) => SchemaSelection = cached((schema) => {
    const selection = new Map<string, true | { nesting: Nesting; inner: SchemaSelection }>();
    const addNested = (name: string, nesting: Nesting, inner: SchemaSelection): void => {
      if (inner.size > 0) selection.set(name, { nesting, inner });
    };
    for (const [name, attribute] of schema.attributes) {
      if (picks(attribute)) selection.set(name, true);
      else if (attribute.nested) addNested(name, attribute.nested.nesting, select(attribute.nested));
    }
    for (const [name, { nesting, block }] of schema.blocks ?? []) addNested(name, nesting, select(block));
    return selection;
  });
  return select;
}

/** Replaces each selected attribute, in nested objects too. */
export function changing(value: Value, selection: SchemaSelection, change: (attribute: Value) => Value): Value {
  const bare = unmark(value);
  if (selection.size === 0 || !(bare instanceof Mapping)) return value;
  const changed = mapEntries(bare, (item, name) => {
    const selected = selection.get(name);
    if (selected === undefined) return item;
    if (selected === true) return change(item);
    const within = (object: Value): Value => changing(object, selected.inner, change);
    if (isSingle(selected.nesting)) return within(item);
    return mark(mapElements(unmark(item), within), marksOf(item));
  });
  return mark(changed, marksOf(value));
}
