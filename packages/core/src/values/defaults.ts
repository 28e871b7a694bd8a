import { list, mapOf, object, set, tuple } from "./build.js";
import { ConversionError, convert } from "./convert.js";
import { isNull, typeOf } from "./inspect.js";
import { mark, marksOf, unmark } from "./marks.js";
import { refined } from "./refine.js";
import { listType } from "./type.js";
import { Mapping, Sequence, Unknown, type Value } from "./value.js";

/** The defaults of the `optional()` attributes in a type. Only the parts of it that have any appear. */
export interface Defaults {
  /** For an object: what stands in for each attribute that is missing or null. */
  readonly values?: ReadonlyMap<string, Value>;
  /** For an object or a tuple: by attribute name or position. */
  readonly children?: ReadonlyMap<string | number, Defaults>;
  /** For a collection. */
  readonly element?: Defaults;
}

/** Comes before conversion, so the value may have any shape. Null and unknown values are left as they are. */
export function applyDefaults(value: Value, defaults: Defaults | undefined): Value {
  if (!defaults) return value;
  const bare = unmark(value);
  if (bare instanceof Sequence) return mark(fillSequence(bare, defaults), marksOf(value));
  return bare instanceof Mapping ? mark(fillMapping(bare, defaults), marksOf(value)) : value;
}

/** The elements of a collection brought back to one type, if they have one. */
function unified(elements: readonly Value[]): readonly Value[] | undefined {
  const converted = convert(tuple(elements), listType("dynamic"));
  return converted instanceof ConversionError ? undefined : (converted as Sequence).items;
}

function fillSequence(value: Sequence, { children, element }: Defaults): Value {
  if (value.items.length === 0) return value;
  const items = value.items.map((item, position) => applyDefaults(item, element ?? children?.get(position)));
  const alike = value.kind === "tuple" ? undefined : unified(items);
  if (!alike) return tuple(items);
  return value.kind === "set" ? set(alike) : list(alike);
}

function fillMapping(value: Mapping, { values, children, element }: Defaults): Value {
  const attributes = new Map(value.entries());
  for (const [name, fallback] of values ?? []) attributes.set(name, orDefault(attributes.get(name), fallback));
  for (const [name, attribute] of attributes) {
    attributes.set(name, applyDefaults(attribute, element ?? children?.get(name)));
  }
  const filled = object(attributes);
  if (value.kind === "object") return filled;
  if (attributes.size === 0) return value;
  const alike = unified(filled.values);
  return alike ? mapOf(filled.keys, alike) : filled;
}

function orDefault(given: Value | undefined, fallback: Value): Value {
  if (given === undefined || isNull(given)) return fallback;
  const bare = unmark(given);
  if (!(bare instanceof Unknown) || isNull(fallback)) return given;
  return mark(refined(typeOf(bare), { ...bare.refinement, notNull: true }), marksOf(given));
}
