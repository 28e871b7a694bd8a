import { list, mapOf, object, set, tuple } from "@tfsim/core/values/build.js";
import { ConversionError, convert } from "@tfsim/core/values/convert.js";
import { fromPlain, type Json } from "@tfsim/core/values/json.js";
import { int, Num } from "@tfsim/core/values/number.js";
import { isSingle, type Nesting } from "@tfsim/core/values/schema.js";
import type { Type } from "@tfsim/core/values/type.js";
import { Mapping, Null, Sequence, type Value } from "@tfsim/core/values/value.js";

export function isEmptyCollection(value: Value): boolean {
  if (value instanceof Sequence) return value.items.length === 0;
  return value instanceof Mapping && value.keys.length === 0;
}

/** Null, or a value that the legacy SDK cannot tell from null. */
export function isZero(value: Value): boolean {
  if (typeof value !== "object") return !value;
  return value instanceof Null || (value instanceof Num && value.sign === 0) || isEmptyCollection(value);
}

export function zeroOf(type: Type): Value | undefined {
  if (type === "string") return "";
  if (type === "number") return int(0);
  if (type === "bool") return false;
  if (type === "dynamic" || type.kind === "object" || type.kind === "tuple") return undefined;
  return type.kind === "map" ? mapOf([], [], type.element) : new Sequence(type.kind, [], type.element);
}

/** Gives objects exactly the attributes of their type, so that a model or an old state may leave some out. */
function padded(value: Value, type: Type): Value {
  if (typeof type !== "object" || type.kind === "tuple") return value;
  if (type.kind === "object") {
    if (!(value instanceof Mapping)) return value;
    return object([...type.attributes].map(([name, part]) => [name, padded(value.get(name) ?? new Null(part), part)]));
  }
  const pad = (element: Value): Value => padded(element, type.element);
  if (value instanceof Sequence) return tuple(value.items.map(pad));
  return value instanceof Mapping ? new Mapping("object", value.keys, value.values.map(pad), "dynamic") : value;
}

/** The value as one of this type, or nothing if it cannot be. */
export function fittedValue(value: Value, type: Type): Value | undefined {
  const converted = convert(padded(value, type), type);
  return converted instanceof ConversionError ? undefined : converted;
}

export const fitted = (json: Json, type: Type): Value | undefined => fittedValue(fromPlain(json), type);

/** A collection like `original`, with other elements. */
function withElements(original: Sequence | Mapping, elements: readonly Value[]): Value {
  const { kind, elementType } = original;
  if (original instanceof Mapping) return new Mapping(original.kind, original.keys, elements, elementType);
  if (kind === "set") return set(elements, elementType);
  return kind === "list" ? list(elements, elementType) : tuple(elements);
}

/** Changes each object of a block type or nested attribute. Gives the very same value when none changes. */
export function mapObjects(
  value: Value,
  nesting: Nesting,
  change: (object: Mapping, position: number) => Value,
): Value {
  if (isSingle(nesting)) return value instanceof Mapping ? change(value, 0) : value;
  if (!(value instanceof Sequence || value instanceof Mapping)) return value;
  const before = value instanceof Sequence ? value.items : value.values;
  if (before.length === 0) return value;
  const after = before.map((element, position) => (element instanceof Mapping ? change(element, position) : element));
  return after.every((element, position) => element === before[position]) ? value : withElements(value, after);
}

/** Changes each value of an object. Gives the very same object when none changes. */
export function mapValues(original: Mapping, change: (value: Value, position: number) => Value): Mapping {
  let values: Value[] | undefined;
  for (let position = 0; position < original.values.length; position++) {
    const before = original.values[position] as Value;
    const after = change(before, position);
    if (after === before) continue;
    values ??= [...original.values];
    values[position] = after;
  }
  return values ? new Mapping("object", original.keys, values, "dynamic") : original;
}
