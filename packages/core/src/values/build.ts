import { typeOf } from "./inspect.js";
import { deepMarks, mark, marksOf, unmark, unmarkDeep } from "./marks.js";
import { inSetOrder } from "./set-order.js";
import { compareStrings } from "./strings.js";
import type { Type } from "./type.js";
import { Mapping, type Marked, Null, Sequence, Unknown, type Value } from "./value.js";

// Nothing here converts: the elements of a list, set or map must already have one type.
// Leave the element type out only when there is an element to take it from.

/** Of two entries with one key, the later wins. */
export type Entries = Iterable<readonly [string, Value]> | Readonly<Record<string, Value>>;

export const tuple = (items: readonly Value[]): Sequence => new Sequence("tuple", items, "dynamic");

export const EMPTY_TUPLE: Sequence = tuple([]);
export const EMPTY_OBJECT: Mapping = new Mapping("object", [], [], "dynamic");

function elementTypeOf(elements: readonly Value[]): Type {
  for (const element of elements) {
    const type = typeOf(element);
    if (type !== "dynamic") return type;
  }
  return "dynamic";
}

function isUntyped(element: Value): boolean {
  const bare = unmark(element);
  return (bare instanceof Null || bare instanceof Unknown) && bare.type === "dynamic";
}

/** A bare null or unknown element takes the type of its collection. */
function typed(elements: readonly Value[], type: Type): readonly Value[] {
  if (type === "dynamic" || !elements.some(isUntyped)) return elements;
  return elements.map((element) => {
    if (!isUntyped(element)) return element;
    return mark(unmark(element) instanceof Null ? new Null(type) : new Unknown(type), marksOf(element));
  });
}

export function list(items: readonly Value[], elementType: Type = elementTypeOf(items)): Sequence {
  return new Sequence("list", typed(items, elementType), elementType);
}

/** Sorts and removes repeats. A mark on anything in a set moves to the set itself. */
export function set(items: readonly Value[], elementType: Type = elementTypeOf(items)): Sequence | Marked {
  const marks = items.reduce((found: number, item) => found | deepMarks(item), 0);
  const bare = typed(marks === 0 ? items : items.map(unmarkDeep), elementType);
  return mark(new Sequence("set", inSetOrder(bare), elementType), marks) as Sequence | Marked;
}

const pairsOf = (entries: Entries): Iterable<readonly [string, Value]> =>
  Symbol.iterator in entries ? entries : Object.entries(entries);

export function object(entries: Entries): Mapping {
  const byKey: ReadonlyMap<string, Value> = entries instanceof Map ? entries : new Map(pairsOf(entries));
  const keys = [...byKey.keys()].sort(compareStrings);
  const values = keys.map((key) => byKey.get(key) as Value);
  return new Mapping("object", keys, values, "dynamic");
}

export function map(entries: Entries, elementType?: Type): Mapping {
  const { keys, values } = object(entries);
  return mapOf(keys, values, elementType);
}

/** A map from keys that are already distinct and sorted. */
export function mapOf(keys: readonly string[], values: readonly Value[], elementType = elementTypeOf(values)): Mapping {
  return new Mapping("map", keys, typed(values, elementType), elementType);
}

/** A copy with some attributes set or added. It shares the keys unless one is added. */
export function withAttributes(base: Mapping, changes: Entries): Mapping {
  const values = [...base.values];
  const added: (readonly [string, Value])[] = [];
  for (const change of pairsOf(changes)) {
    const position = base.keys.indexOf(change[0]);
    if (position < 0) added.push(change);
    else values[position] = change[1];
  }
  const changed = new Mapping(base.kind, base.keys, values, base.elementType);
  if (added.length === 0) return changed;
  const grown = object([...changed.entries(), ...added]);
  return new Mapping(base.kind, grown.keys, grown.values, base.elementType);
}

/** A collection of the same kind and type, with each element changed. Any other value is given back as it is. */
export function mapElements(collection: Value, change: (element: Value, key: string | number) => Value): Value {
  if (collection instanceof Mapping) return mapEntries(collection, change);
  if (!(collection instanceof Sequence)) return collection;
  const { kind, items, elementType } = collection;
  return kind === "set" ? set(items.map(change), elementType) : new Sequence(kind, items.map(change), elementType);
}

export function mapEntries(
  { kind, keys, values, elementType }: Mapping,
  change: (value: Value, key: string) => Value,
): Mapping {
  return new Mapping(
    kind,
    keys,
    values.map((value, position) => change(value, keys[position] as string)),
    elementType,
  );
}
