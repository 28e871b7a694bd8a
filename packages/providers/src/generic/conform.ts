import { conforms, typeOf } from "@tfsim/core/values/inspect.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import type { Field, Layout } from "./layout.js";
import { fittedValue, mapObjects } from "./values.js";

/** What to give a field that an object lacks, or holds with a type that will not do. */
export type Lacking = (field: Field) => Value;

export const leftUnset: Lacking = ({ unset }) => unset;

export function hasKeysOf({ keys }: Layout, value: Mapping): boolean {
  return value.keys === keys || (value.keys.length === keys.length && keys.every((key, at) => key === value.keys[at]));
}

function conformField(field: Field, value: Value | undefined, lacking: Lacking): Value {
  if (value === undefined) return lacking(field);
  const { nested, type } = field;
  const shaped = nested ? mapObjects(value, nested.nesting, (part) => conform(nested.layout, part, lacking)) : value;
  if (shaped === value && conforms(typeOf(value), type)) return value;
  return fittedValue(shaped, type) ?? lacking(field);
}

/** The object with exactly the layout's attributes and types, at every depth. The very same one if it has them. */
export function conform(layout: Layout, value: Mapping, lacking: Lacking): Mapping {
  const values = layout.fields.map((field) => conformField(field, value.get(field.name), lacking));
  const fits = hasKeysOf(layout, value) && values.every((part, position) => part === value.values[position]);
  return fits ? value : new Mapping("object", layout.keys, values, "dynamic");
}
