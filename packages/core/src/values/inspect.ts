import { unmark } from "./marks.js";
import { type ObjectType, type TupleType, type Type, tupleType } from "./type.js";
import { Mapping, Null, Sequence, Unknown, type Value } from "./value.js";

// Everything here looks through marks.

const structuralTypes = new WeakMap<Sequence | Mapping, TupleType | ObjectType>();

export function typeOf(value: Value): Type {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  switch (value.kind) {
    case "number":
      return "number";
    case "null":
    case "unknown":
      return value.type;
    case "marked":
      return typeOf(value.value);
    case "list":
    case "set":
    case "map":
      return { kind: value.kind, element: value.elementType };
    default:
      return structuralTypeOf(value);
  }
}

function structuralTypeOf(value: Sequence | Mapping): Type {
  let type = structuralTypes.get(value);
  if (type) return type;
  if (value instanceof Sequence) type = tupleType(value.items.map(typeOf));
  else {
    const attributes = new Map<string, Type>();
    for (const [position, key] of value.keys.entries()) attributes.set(key, typeOf(value.values[position] as Value));
    type = { kind: "object", attributes };
  }
  // Remembering costs more than working out the type of a small value again.
  if (value.contents.size > 8) structuralTypes.set(value, type);
  return type;
}

export function isNull(value: Value): boolean {
  return unmark(value) instanceof Null;
}

/** Whether the value itself is known, though something inside it may not be. */
export function isKnown(value: Value): boolean {
  return !(unmark(value) instanceof Unknown);
}

export function isWhollyKnown(value: Value): boolean {
  if (typeof value !== "object") return true;
  const bare = unmark(value);
  return bare instanceof Sequence || bare instanceof Mapping ? bare.contents.known : !(bare instanceof Unknown);
}

/** The items of a sequence, the values of a mapping, and none for anything else. */
export function elementsOf(value: Value): readonly Value[] {
  const bare = unmark(value);
  if (bare instanceof Sequence) return bare.items;
  return bare instanceof Mapping ? bare.values : [];
}

function typesMatch(given: Type, wanted: Type, anyMatches: boolean): boolean {
  if (given === wanted || (anyMatches && wanted === "dynamic")) return true;
  if (typeof given === "string" || typeof wanted === "string") return false;
  if (given.kind === "tuple") {
    if (wanted.kind !== "tuple" || given.elements.length !== wanted.elements.length) return false;
    return given.elements.every((type, position) => typesMatch(type, wanted.elements[position] as Type, anyMatches));
  }
  if (given.kind !== "object")
    return given.kind === wanted.kind && typesMatch(given.element, wanted.element, anyMatches);
  if (wanted.kind !== "object" || given.attributes.size !== wanted.attributes.size) return false;
  for (const [name, type] of given.attributes) {
    const other = wanted.attributes.get(name);
    if (other === undefined || !typesMatch(type, other, anyMatches)) return false;
    if (!anyMatches && Boolean(given.optional?.has(name)) !== Boolean(wanted.optional?.has(name))) return false;
  }
  return true;
}

export function typesEqual(left: Type, right: Type): boolean {
  return typesMatch(left, right, false);
}

/** Whether a type is the wanted one, where `any` in the wanted one stands for anything. */
export function conforms(given: Type, wanted: Type): boolean {
  return typesMatch(given, wanted, true);
}

/** For messages: `string`, `list of number`, `object`. */
export function describeType(type: Type): string {
  if (typeof type === "string") return type === "dynamic" ? "any type" : type;
  return type.kind === "tuple" || type.kind === "object" ? type.kind : `${type.kind} of ${describeType(type.element)}`;
}
