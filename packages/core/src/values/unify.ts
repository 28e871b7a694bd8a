import { typesEqual } from "./inspect.js";
import {
  type CollectionType,
  innerTypes,
  isCollectionType,
  kindOfType,
  type ObjectType,
  type TupleType,
  type Type,
  tupleType,
} from "./type.js";

// Unifying and asking whether a conversion exists each need the other, so they share a file.

/** Whether some value of one type could convert to the other, as a string might to a number. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from === "dynamic" || to === "dynamic") return true;
  if (typeof from === "string") return typeof to === "string" && (from === "string" || to === "string");
  if (typeof to === "string") return false;
  if (to.kind === "object") return canConvertToObject(from, to);
  if (to.kind === "tuple") {
    if (from.kind !== "tuple" || from.elements.length !== to.elements.length) return false;
    return from.elements.every((type, position) => canConvert(type, to.elements[position] as Type));
  }
  if ((to.kind === "map") !== (from.kind === "map" || from.kind === "object")) return false;
  if (isCollectionType(from)) return canConvert(from.element, to.element);
  const elements = innerTypes(from);
  if (to.element !== "dynamic") return elements.every((type) => canConvert(type, to.element));
  return commonElementType(elements, to.kind) !== undefined;
}

function canConvertToObject(from: Exclude<Type, string>, to: ObjectType): boolean {
  if (from.kind !== "object" && from.kind !== "map") return false;
  for (const [name, wanted] of to.attributes) {
    const optional = to.optional?.has(name) ?? false;
    const given = from.kind === "object" ? from.attributes.get(name) : from.element;
    if (given === undefined ? !optional : !canConvert(given, wanted) && !(optional && from.kind === "map"))
      return false;
  }
  return true;
}

/** What `any` stands for when a tuple or an object with these elements becomes a collection. */
export function commonElementType(elements: readonly Type[], kind: CollectionType["kind"]): Type | undefined {
  if (elements.length === 0) return "dynamic";
  const common = unify(elements);
  return common === "dynamic" && kind !== "map" && elements.some((type) => type !== "dynamic") ? undefined : common;
}

/** Long lists hold few types. Comparing with the first few keeps this linear, and a repeat left in does no harm. */
function withoutRepeats(types: readonly Type[]): Type[] {
  const distinct: Type[] = [];
  for (const type of types) {
    let repeated = false;
    for (let position = 0; position < Math.min(distinct.length, 16) && !repeated; position++) {
      repeated = typesEqual(distinct[position] as Type, type);
    }
    if (!repeated) distinct.push(type);
  }
  return distinct;
}

/** The one type that all of these convert to, if there is one. */
export function unify(given: readonly Type[]): Type | undefined {
  const types = withoutRepeats(given);
  if (types.length <= 1) return types[0];
  const kinds = new Set(types.map(kindOfType));
  const undecided = kinds.delete("dynamic");
  const [first] = types;
  if (kinds.size === 1 && types.some((type) => typeof type !== "string")) {
    if (undecided || first === undefined || typeof first === "string") return "dynamic";
    if (first.kind === "object") return unifyObjects(types as ObjectType[]);
    return first.kind === "tuple" ? unifyTuples(types as TupleType[]) : unifyAs(first.kind, types);
  }
  if (kinds.size === 2 && !undecided) {
    const mixed =
      (kinds.has("map") && kinds.has("object") && unifyMixed("map", types)) ||
      (kinds.has("list") && kinds.has("tuple") && unifyMixed("list", types));
    if (mixed) return mixed;
  }
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  return byPreference(types).find((wanted) => types.every((type) => canConvert(type, wanted)));
}

/** A collection of whatever all the elements and attributes unify to. */
function unifyAs(kind: CollectionType["kind"], types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(innerTypes));
  if (element === undefined) return undefined;
  const collection = { kind, element };
  return types.every((type) => canConvert(type, collection)) ? collection : undefined;
}

/** Maps with objects, or lists with tuples: the latter are made one collection first. */
function unifyMixed(kind: "list" | "map", types: readonly Type[]): Type | undefined {
  const structures = types.filter((type) => !isCollectionType(type));
  const collected = unifyAs(kind, structures);
  return collected && unify(types.map((type) => (isCollectionType(type) ? type : collected)));
}

function unifyObjects(types: readonly ObjectType[]): Type | undefined {
  const names = [...(types[0]?.attributes.keys() ?? [])];
  const alike = ({ attributes }: ObjectType): boolean =>
    attributes.size === names.length && names.every((name) => attributes.has(name));
  if (!types.every(alike)) return unifyAs("map", types);
  const attributes = new Map<string, Type>();
  for (const name of names) {
    const type = unify(types.map((object) => object.attributes.get(name) as Type));
    if (type === undefined) return undefined;
    attributes.set(name, type);
  }
  return { kind: "object", attributes };
}

function unifyTuples(types: readonly TupleType[]): Type | undefined {
  const length = types[0]?.elements.length ?? 0;
  if (types.some(({ elements }) => elements.length !== length)) return unifyAs("list", types);
  const elements: Type[] = [];
  for (let position = 0; position < length; position++) {
    const type = unify(types.map((tuple) => tuple.elements[position] as Type));
    if (type === undefined) return undefined;
    elements.push(type);
  }
  return tupleType(elements);
}

const PREFERENCE = { string: 0, list: 0, map: 0, number: 1, bool: 1, tuple: 1, object: 1, set: 2, dynamic: 3 };

/** Negative when the left type is the better one to convert both to; zero when neither is. */
function compareTypes(left: Type, right: Type): number {
  const [leftKind, rightKind] = [kindOfType(left), kindOfType(right)];
  if (leftKind !== rightKind) return Math.sign(PREFERENCE[leftKind] - PREFERENCE[rightKind]);
  const [lefts, rights] = [innerTypes(left), innerTypes(right)];
  if (lefts.length !== rights.length) return 0;
  const orders = lefts.map((type, position) => compareTypes(type, rights[position] as Type));
  return Number(orders.includes(1)) - Number(orders.includes(-1));
}

function byPreference(types: readonly Type[]): Type[] {
  const beatenBy = (type: Type): number => types.filter((other) => compareTypes(other, type) < 0).length;
  return types
    .map((type) => ({ type, rank: beatenBy(type) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ type }) => type);
}
