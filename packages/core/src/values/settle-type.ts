import { innerTypes, isCollectionType, type Type, tupleType } from "./type.js";
import { unify } from "./unify.js";

/**
 * The type that a value of type `given` has once it is converted to `wanted`, for when there are no elements to tell:
 * each `any` is filled in from `given`, and no attribute is optional any more.
 */
export function settleType(wanted: Type, given: Type = "dynamic"): Type {
  if (typeof wanted === "string") return wanted === "dynamic" ? given : wanted;
  if (isCollectionType(wanted)) {
    const element = settleType(wanted.element, unify(innerTypes(given)));
    return element === wanted.element ? wanted : { kind: wanted.kind, element };
  }
  if (wanted.kind === "tuple") {
    return tupleType(wanted.elements.map((type, position) => settleType(type, innerTypes(given)[position])));
  }
  let changed = wanted.optional !== undefined;
  const attributes = new Map<string, Type>();
  for (const [name, type] of wanted.attributes) {
    const settled = settleType(type, attributeTypeOf(given, name));
    changed ||= settled !== type;
    attributes.set(name, settled);
  }
  return changed ? { kind: "object", attributes } : wanted;
}

function attributeTypeOf(type: Type, name: string): Type | undefined {
  if (typeof type === "string") return undefined;
  return type.kind === "object" ? type.attributes.get(name) : type.kind === "map" ? type.element : undefined;
}
