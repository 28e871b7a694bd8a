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
