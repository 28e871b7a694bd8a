import { set } from "@tfsim/core/values/build.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import type { AttributeSchema, BlockSchema, Nesting } from "@tfsim/core/values/schema.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";

/** The attributes that a schema picks out: true for one itself, else how its nested objects are laid out. */
type Selection = ReadonlyMap<string, true | { readonly nesting: Nesting; readonly inner: Selection }>;

type Members = Pick<BlockSchema, "attributes"> & Partial<BlockSchema>;

export function selector(picks: (attribute: AttributeSchema) => boolean | undefined): (schema: Members) => Selection {
  const selections = new WeakMap<Members, Selection>();
  const select = (schema: Members): Selection => {
    const known = selections.get(schema);
    if (known) return known;
    const selection = new Map<string, true | { nesting: Nesting; inner: Selection }>();
    const addNested = (name: string, nesting: Nesting, inner: Selection): void => {
      if (inner.size > 0) selection.set(name, { nesting, inner });
    };
    for (const [name, attribute] of schema.attributes) {
      if (picks(attribute)) selection.set(name, true);
      else if (attribute.nested) addNested(name, attribute.nested.nesting, select(attribute.nested));
    }
    for (const [name, { nesting, block }] of schema.blocks ?? []) addNested(name, nesting, select(block));
    selections.set(schema, selection);
    return selection;
  };
  return select;
}

/** Replaces each selected attribute, in nested objects too. */
export function changing(value: Value, selection: Selection, change: (attribute: Value) => Value): Value {
  const bare = unmark(value);
  if (selection.size === 0 || !(bare instanceof Mapping)) return value;
  const values = bare.values.map((item, position) => {
    const selected = selection.get(bare.keys[position] as string);
    if (selected === undefined) return item;
    if (selected === true) return change(item);
    const within = (object: Value): Value => changing(object, selected.inner, change);
    if (selected.nesting === "single" || selected.nesting === "group") return within(item);
    return mark(mapElements(unmark(item), within), marksOf(item));
  });
  return mark(new Mapping(bare.kind, bare.keys, values, bare.elementType), marksOf(value));
}

function mapElements(collection: Value, change: (element: Value) => Value): Value {
  if (collection instanceof Mapping) {
    return new Mapping(collection.kind, collection.keys, collection.values.map(change), collection.elementType);
  }
  if (!(collection instanceof Sequence)) return collection;
  const items = collection.items.map(change);
  return collection.kind === "set"
    ? set(items, collection.elementType)
    : new Sequence(collection.kind, items, collection.elementType);
}
