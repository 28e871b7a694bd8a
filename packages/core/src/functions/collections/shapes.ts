import { ConversionError, convert } from "../../values/convert.js";
import { typeOf } from "../../values/inspect.js";
import { kindOfType, type Type, type TypeKind } from "../../values/type.js";
import { Mapping, Sequence, type Value } from "../../values/value.js";
import { invalidArgument } from "../call-error.js";

/** The kind of a value's type, without working out the whole type. */
export function kindOf(value: Value): TypeKind {
  return value instanceof Sequence || value instanceof Mapping ? value.kind : kindOfType(typeOf(value));
}

export const isOrdered = (kind: TypeKind): boolean => kind === "list" || kind === "tuple";
export const isSequence = (kind: TypeKind): boolean => isOrdered(kind) || kind === "set";
export const isMapping = (kind: TypeKind): boolean => kind === "map" || kind === "object";

/** A set with an unknown element may turn out shorter, since that element may equal another. */
export const hasKnownLength = (sequence: Sequence): boolean =>
  sequence.kind !== "set" || sequence.items.length < 2 || sequence.contents.known;

export const withItems = ({ kind, elementType }: Sequence, items: readonly Value[]): Sequence =>
  new Sequence(kind, items, elementType);

export function convertArgument<T extends Value = Value>(value: Value, type: Type, position: number): T {
  const converted = convert(value, type);
  if (converted instanceof ConversionError) throw invalidArgument(position, converted.message);
  return converted as T;
}
