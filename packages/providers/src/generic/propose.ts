import { identical } from "@tfsim/core/values/equality.js";
import { isSingle } from "@tfsim/core/values/schema.js";
import { Mapping, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Field, Layout, Nested } from "./layout.js";
import { isEmptyCollection, isZero, mapObjects } from "./values.js";

/**
 * What an object should become: the configuration, with defaults, and with computed values kept from `prior` or
 * unknown. Whatever stays the same, at any depth, is the very value that `prior` holds.
 */
export function propose(layout: Layout, prior: Mapping | undefined, config: Mapping): Mapping {
  const { fields } = layout;
  const values: Value[] = new Array(fields.length);
  let changed = !prior;
  for (let position = 0; position < fields.length; position++) {
    const before = prior?.values[position];
    const field = fields[position] as Field;
    const written = config.values[position] as Value;
    const isUnset = layout.legacy && written === "" && field.computed && field.default === undefined;
    const after = proposeField(field, before, isUnset ? field.unset : written);
    const same =
      before !== undefined &&
      (identical(before, after) ||
        (layout.legacy && isZero(before) && isZero(after)) ||
        field.isEquivalent?.(before, after));
    values[position] = same ? before : after;
    if (!same) changed = true;
  }
  return prior && !changed ? prior : new Mapping("object", layout.keys, values, "dynamic");
}

function proposeField(field: Field, before: Value | undefined, written: Value): Value {
  if (field.writeOnly) return field.unset;
  if (written instanceof Null || (field.isBlock && written instanceof Sequence && written.items.length === 0)) {
    if (field.default !== undefined) return field.default;
    if (field.computed) return before ?? field.unknown;
    if (field.zero !== undefined && before !== undefined && isZero(before)) return before;
  }
  if (field.emptyAsNull && isEmptyCollection(written)) return new Null(field.type);
  return field.nested ? proposeNested(field.nested, before, written) : written;
}

function proposeNested({ nesting, layout }: Nested, before: Value | undefined, written: Value): Value {
  if (nesting === "set" && before instanceof Sequence) {
    // An element of a set has no identity but its value, so it either stays as it is or is new.
    const unmatched = new Set(before.items);
    return mapObjects(written, nesting, (element) => {
      for (const old of unmatched) {
        if (old instanceof Mapping && propose(layout, old, element) === old && unmatched.delete(old)) return old;
      }
      return propose(layout, undefined, element);
    });
  }
  return mapObjects(written, nesting, (element, position) => {
    const old = isSingle(nesting) ? before : counterpart(before, written, position);
    return propose(layout, old instanceof Mapping ? old : undefined, element);
  });
}

function counterpart(before: Value | undefined, written: Value, position: number): Value | undefined {
  if (before instanceof Sequence) return before.items[position];
  return before instanceof Mapping && written instanceof Mapping ? before.get(written.keys[position] ?? "") : undefined;
}
