import { compareStrings } from "./strings.js";

export type PrimitiveType = "string" | "number" | "bool";

export interface CollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  /** In key order. */
  readonly attributes: ReadonlyMap<string, Type>;
  /** Only in a constraint: the attributes that conversion fills with null. */
  readonly optional?: ReadonlySet<string>;
}

/** `dynamic` is `any` in a constraint, and the type of a value whose type is not decided yet. */
export type Type = PrimitiveType | "dynamic" | CollectionType | TupleType | ObjectType;

export const listType = (element: Type): CollectionType => ({ kind: "list", element });
export const setType = (element: Type): CollectionType => ({ kind: "set", element });
export const mapType = (element: Type): CollectionType => ({ kind: "map", element });
export const tupleType = (elements: readonly Type[]): TupleType => ({ kind: "tuple", elements });

/** Sorts the attributes. */
export function objectType(attributes: Iterable<readonly [string, Type]>, optional?: ReadonlySet<string>): ObjectType {
  const sorted = new Map([...attributes].sort(([left], [right]) => compareStrings(left, right)));
  return optional?.size ? { kind: "object", attributes: sorted, optional } : { kind: "object", attributes: sorted };
}

export function isCollectionType(type: Type): type is CollectionType {
  return typeof type !== "string" && type.kind !== "tuple" && type.kind !== "object";
}

export type TypeKind = PrimitiveType | "dynamic" | "list" | "set" | "map" | "tuple" | "object";

export const kindOfType = (type: Type): TypeKind => (typeof type === "string" ? type : type.kind);

/** The types of the elements or attributes. */
export function innerTypes(type: Type): readonly Type[] {
  if (typeof type === "string") return [];
  if (type.kind === "object") return [...type.attributes.values()];
  return type.kind === "tuple" ? type.elements : [type.element];
}

/** Whether `any` appears anywhere in a type. */
export function hasDynamic(type: Type): boolean {
  return typeof type === "string" ? type === "dynamic" : innerTypes(type).some(hasDynamic);
}
