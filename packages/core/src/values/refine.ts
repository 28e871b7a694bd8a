import { compareNumbers, numbersEqual } from "./arithmetic.js";
import { conforms, typeOf } from "./inspect.js";
import { int, Num } from "./number.js";
import { isCollectionType, type Type } from "./type.js";
import { Mapping, Null, type Refinement, Sequence, Unknown, type Unmarked, type Value } from "./value.js";

const NOT_NULL: Refinement = { notNull: true };

/** An unknown value that will not be null. Nothing can be promised about a value of undecided type. */
export function unknownNotNull(type: Type): Unknown {
  return new Unknown(type, type === "dynamic" ? undefined : NOT_NULL);
}

export const UNKNOWN_BOOL: Unknown = unknownNotNull("bool");

/** An unknown value with a refinement, or the known value if the refinement leaves only one shape. */
export function refined(type: Type, refinement: Refinement): Unmarked {
  if (type === "dynamic") return new Unknown(type);
  const { notNull, min, max, minLength = 0, maxLength } = refinement;
  if (notNull && min && max && numbersEqual(min, max)) return min;
  if (notNull && minLength === maxLength && isCollectionType(type)) {
    const items = new Array<Value>(minLength).fill(new Unknown(type.element));
    if (type.kind === "map") {
      if (minLength === 0) return new Mapping("map", [], [], type.element);
    } else if (type.kind === "list" || minLength <= 1) return new Sequence(type.kind, items, type.element);
  }
  return new Unknown(type, refinement);
}

const SAFE_ENDING = /[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/;
let graphemes: Intl.Segmenter | undefined;

/** The part of a string's start that cannot change when more is appended, since its last character might combine. */
export function safePrefix(start: string): string {
  if (start === "" || SAFE_ENDING.test(start)) return start;
  if (/^[\t\n -~]+$/.test(start.slice(-2))) return start.slice(0, -1);
  graphemes ??= new Intl.Segmenter();
  return start.slice(0, graphemes.segment(start).containing(start.length - 1)?.index);
}

/** What is certain about any value, known or not. */
export function refinementOf(value: Unmarked): Refinement {
  if (value instanceof Unknown) return value.refinement ?? {};
  if (value instanceof Null) return {};
  if (value instanceof Num) return { notNull: true, min: value, max: value };
  if (typeof value === "string") return { notNull: true, prefix: value };
  if (typeof value === "boolean") return NOT_NULL;
  const length = value instanceof Sequence ? value.items.length : value.keys.length;
  // The unknown elements of a set may turn out to equal any of the others.
  const mayShrink = value.kind === "set" && !value.contents.known;
  return { notNull: true, minLength: mayShrink ? 1 : length, maxLength: length };
}

/** The number of elements in a collection, tuple or object, as far as it is known. */
export function lengthOf(value: Sequence | Mapping | Unknown): Unmarked {
  if (value instanceof Unknown && typeof value.type !== "string") {
    if (value.type.kind === "tuple") return int(value.type.elements.length);
    if (value.type.kind === "object") return int(value.type.attributes.size);
  }
  const { minLength = 0, maxLength } = refinementOf(value);
  if (minLength === maxLength) return int(minLength);
  return new Unknown("number", {
    notNull: true,
    min: int(minLength),
    max: maxLength === undefined ? undefined : int(maxLength),
  });
}

/** Whether an unknown value could turn out to be the known one. */
export function mayBecome({ type, refinement = {} }: Unknown, known: Unmarked): boolean {
  if (known instanceof Null) return !refinement.notNull;
  if (!conforms(typeOf(known), type)) return false;
  const { prefix = "", min, max, minLength = 0, maxLength = Infinity } = refinement;
  if (typeof known === "string") return known.startsWith(prefix);
  if (known instanceof Num) return !(min && compareNumbers(known, min) < 0) && !(max && compareNumbers(known, max) > 0);
  const length = refinementOf(known);
  return (length.maxLength ?? Infinity) >= minLength && (length.minLength ?? 0) <= maxLength;
}
