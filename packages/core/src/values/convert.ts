import { cached } from "../cached.js";
import { list, mapOf, set, tuple } from "./build.js";
import { describeType, elementsOf, typeOf, typesEqual } from "./inspect.js";
import { mark, unmark } from "./marks.js";
import { Num, parseNumber } from "./number.js";
import { refined } from "./refine.js";
import { settleType } from "./settle-type.js";
import {
  type CollectionType,
  hasDynamic,
  innerTypes,
  isCollectionType,
  type ObjectType,
  type PrimitiveType,
  type TupleType,
  type Type,
} from "./type.js";
import { canConvert, commonElementType, unify } from "./unify.js";
import { Mapping, Marked, Null, Sequence, Unknown, type Unmarked, type Value } from "./value.js";

/** Returned, never thrown, since `try` makes failing common. It holds no part of a sensitive value. */
export class ConversionError {
  constructor(
    readonly reason: string,
    /** The keys and positions that lead to the part that did not convert. */
    readonly path: readonly (string | number)[] = [],
  ) {}

  /** Such as `element 0: attribute "port": a number is required`. */
  get message(): string {
    const steps = this.path.map((step) => (typeof step === "number" ? `element ${step}` : `attribute "${step}"`));
    return [...steps, this.reason].join(": ");
  }

  within(step: string | number): ConversionError {
    return new ConversionError(this.reason, [step, ...this.path]);
  }
}

export type Converted = Value | ConversionError;

const mismatch = (given: Type, wanted: Type): ConversionError =>
  new ConversionError(`${describeType(wanted)} is required, not ${describeType(given)}`);

/** Terraform's automatic conversion. A value that already fits is given back itself. */
export function convert(value: Value, type: Type): Converted {
  if (type === "dynamic" || (type === "string" && typeof value === "string")) return value;
  if (value instanceof Marked) {
    const converted = convert(value.value, type);
    if (converted instanceof ConversionError) return new ConversionError(converted.reason);
    return converted === value.value ? value : mark(converted, value.marks);
  }
  if (value instanceof Null || value instanceof Unknown) return convertAbsent(value, type);
  if (typeof type === "string") return convertPrimitive(value, type);
  if (value instanceof Mapping && type.kind === "object") return toObject(value, type);
  if (value instanceof Sequence && value.kind === "tuple" && type.kind === "tuple") return toTuple(value, type);
  if (isCollectionType(type) && (type.kind === "map" ? value instanceof Mapping : value instanceof Sequence)) {
    return toCollection(value as Mapping | Sequence, type);
  }
  return mismatch(typeOf(value), type);
}

const BOOLS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

function convertPrimitive(value: Unmarked, type: PrimitiveType): Converted {
  if (typeof value === "string") {
    const parsed = type === "number" ? parseNumber(value) : type === "bool" ? BOOLS.get(value) : value;
    return parsed ?? new ConversionError(`a ${type} is required, and this string does not hold one`);
  }
  if (typeof value === "boolean" || value instanceof Num) {
    if (type === "string") return value.toString();
    if ((type === "bool") === (typeof value === "boolean")) return value;
  }
  return mismatch(typeOf(value), type);
}

function convertAbsent(value: Null | Unknown, wanted: Type): Converted {
  if (typesEqual(value.type, wanted)) return value;
  if (!canConvert(value.type, wanted)) return mismatch(value.type, wanted);
  const type = settleType(wanted, value.type);
  if (value instanceof Null) return new Null(type);
  if (typesEqual(value.type, type)) return value;
  const notNull = value.refinement?.notNull;
  if (!isCollectionType(type) || value.type === "dynamic") return new Unknown(type, notNull ? { notNull } : undefined);
  const count = innerTypes(value.type).length;
  const { minLength = 0, maxLength } = isCollectionType(value.type)
    ? (value.refinement ?? {})
    : { minLength: count, maxLength: count };
  return refined(type, { notNull, minLength: type.kind === "set" ? Math.min(minLength, 1) : minLength, maxLength });
}

/** Gives the same array when no element changed. */
function convertEach(
  elements: readonly Value[],
  typeAt: (position: number) => Type,
  keys: readonly string[] | undefined,
): readonly Value[] | ConversionError {
  let changed: Value[] | undefined;
  for (let position = 0; position < elements.length; position++) {
    const element = elements[position] as Value;
    const converted = convert(element, typeAt(position));
    if (converted === element) continue;
    if (converted instanceof ConversionError) return converted.within(keys?.[position] ?? position);
    changed ??= [...elements];
    changed[position] = converted;
  }
  return changed ?? elements;
}

function toTuple(value: Sequence, { elements }: TupleType): Converted {
  if (value.items.length !== elements.length) {
    return new ConversionError(`a tuple of ${elements.length} elements is required`);
  }
  const items = convertEach(value.items, (position) => elements[position] as Type, undefined);
  if (items instanceof ConversionError) return items;
  return items === value.items ? value : tuple(items);
}

interface ObjectLayout {
  readonly keys: readonly string[];
  /** The null that fills each optional attribute. */
  readonly absent: readonly (Null | undefined)[];
}

const layoutOf = cached(
  (type: ObjectType): ObjectLayout => ({
    keys: [...type.attributes.keys()],
    absent: Array.from(type.attributes, ([name, attribute]) =>
      type.optional?.has(name) ? new Null(settleType(attribute)) : undefined,
    ),
  }),
);

function toObject(value: Mapping, type: ObjectType): Converted {
  const { keys, absent } = layoutOf(type);
  const values: Value[] = [];
  let changed = value.kind !== "object" || value.keys.length !== keys.length;
  for (const [name, wanted] of type.attributes) {
    const position = values.length;
    const given = value.keys[position] === name ? value.values[position] : value.get(name);
    const converted = given === undefined ? absent[position] : convert(given, wanted);
    if (converted === undefined) return new ConversionError(`attribute "${name}" is required`);
    if (converted instanceof ConversionError) return converted.within(name);
    changed ||= converted !== given;
    values.push(converted);
  }
  if (value.kind === "object" && values.some(isMarkedNull) && !typesEqual(typeOf(value), settleType(type))) {
    return new Mapping("object", keys, withBareNulls(values), "dynamic");
  }
  return changed ? new Mapping("object", keys, values, "dynamic") : value;
}

const isMarkedNull = (value: Value): boolean => value instanceof Marked && value.value instanceof Null;

/** Terraform drops a null's marks when it converts an object to another, a list to another, or anything to a set. */
const withBareNulls = (elements: readonly Value[]): Value[] =>
  elements.map((element) => (isMarkedNull(element) ? unmark(element) : element));

const MIXED_ELEMENTS = new ConversionError("all elements must have one type");

function toCollection(value: Sequence | Mapping, type: CollectionType): Converted {
  const isStructure = value.kind === "tuple" || value.kind === "object";
  const given = elementsOf(value);
  let wanted: Type | undefined = type.element;
  if (wanted === "dynamic") wanted = isStructure ? commonElementType(given.map(typeOf), type.kind) : value.elementType;
  if (wanted === undefined) return MIXED_ELEMENTS;
  if (!isStructure) {
    if (value.kind === type.kind && typesEqual(value.elementType, wanted)) return value;
    if (!canConvert(value.elementType, wanted)) return mismatch(typeOf(value), type);
  }
  if (value.kind === "set" && type.kind === "list" && given.length > 1 && !value.contents.known) {
    return new Unknown({ kind: "list", element: settleType(wanted, value.elementType) });
  }
  const keys = value instanceof Mapping ? value.keys : undefined;
  const converted = convertElements(given, wanted, keys, type.kind);
  if (converted instanceof ConversionError) return converted;
  const elementType = converted.length > 0 && hasDynamic(wanted) ? undefined : settleType(wanted);
  if (keys) return mapOf(keys, converted, elementType);
  if (type.kind === "set") return set(withBareNulls(converted), elementType);
  return list(isStructure ? converted : withBareNulls(converted), elementType);
}

/** Where the type holds `any`, the elements may come out unlike, and are then brought to one type. */
function convertElements(
  given: readonly Value[],
  wanted: Type,
  keys: readonly string[] | undefined,
  kind: CollectionType["kind"],
): readonly Value[] | ConversionError {
  let elements = convertEach(given, () => wanted, keys);
  if (elements instanceof ConversionError || !hasDynamic(wanted) || haveOneType(elements)) return elements;
  const common = kind === "list" || (kind === "map" && wanted !== "dynamic") ? unify(elements.map(typeOf)) : undefined;
  if (common === undefined) return MIXED_ELEMENTS;
  elements = convertEach(elements, () => common, keys);
  return elements instanceof ConversionError || haveOneType(elements) ? elements : MIXED_ELEMENTS;
}

/** Whether these could be the elements of one collection as they are. */
export function haveOneType(elements: readonly Value[]): boolean {
  const types = elements.map(typeOf).filter((type) => type !== "dynamic");
  return types.every((type) => typesEqual(type, types[0] as Type));
}
