import { numbersEqual } from "./arithmetic.js";
import { conforms, elementsOf, isKnown, isWhollyKnown, typeOf, typesEqual } from "./inspect.js";
import { deepMarks, mark, unmarkDeep } from "./marks.js";
import { Num } from "./number.js";
import { mayBecome, UNKNOWN_BOOL } from "./refine.js";
import { hasDynamic } from "./type.js";
import { Mapping, Marked, Null, type Refinement, Sequence, Unknown, type Unmarked, type Value } from "./value.js";

function allIdentical(left: readonly Value[], right: readonly Value[]): boolean {
  if (left === right) return true;
  if (left.length !== right.length) return false;
  for (let position = 0; position < left.length; position++) {
    if (!identical(left[position] as Value, right[position] as Value)) return false;
  }
  return true;
}

/** It equals zero, except that a set holds the two apart. */
const isNegativeZero = (value: Value): boolean => value instanceof Num && Object.is(value.value, -0);

function sameRefinement(left: Refinement = {}, right: Refinement = {}): boolean {
  return (
    Boolean(left.notNull) === Boolean(right.notNull) &&
    (left.prefix ?? "") === (right.prefix ?? "") &&
    (left.minLength ?? 0) === (right.minLength ?? 0) &&
    left.maxLength === right.maxLength &&
    identical(left.min ?? false, right.min ?? false) &&
    identical(left.max ?? false, right.max ?? false)
  );
}

/** The same in every way: type, marks and all. Two unknown values are identical when as much is known about each. */
export function identical(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || left.kind !== right.kind) return false;
  if (left instanceof Num) return right instanceof Num && numbersEqual(left, right);
  if (left instanceof Null) return right instanceof Null && typesEqual(left.type, right.type);
  if (left instanceof Mapping) {
    return (
      right instanceof Mapping &&
      allIdentical(left.keys, right.keys) &&
      allIdentical(left.values, right.values) &&
      typesEqual(left.elementType, right.elementType)
    );
  }
  if (left instanceof Sequence) {
    return (
      right instanceof Sequence &&
      allIdentical(left.items, right.items) &&
      (left.kind !== "set" || left.items.some(isNegativeZero) === right.items.some(isNegativeZero)) &&
      typesEqual(left.elementType, right.elementType)
    );
  }
  if (left instanceof Marked) {
    return right instanceof Marked && left.marks === right.marks && identical(left.value, right.value);
  }
  return (
    right instanceof Unknown && typesEqual(left.type, right.type) && sameRefinement(left.refinement, right.refinement)
  );
}

/** Terraform's `==`: true, false or unknown, with every mark found in either value. */
export function equals(left: Value, right: Value): Value {
  return mark(equalsUnmarked(unmarkDeep(left), unmarkDeep(right)), deepMarks(left) | deepMarks(right));
}

/** As `equals`, for values with no marks anywhere in them. */
export function equalsUnmarked(left: Unmarked, right: Unmarked): boolean | Unknown {
  if (left instanceof Unknown) return right instanceof Unknown || mayBecome(left, right) ? UNKNOWN_BOOL : false;
  if (right instanceof Unknown) return mayBecome(right, left) ? UNKNOWN_BOOL : false;
  if (left instanceof Null || right instanceof Null) return left instanceof Null && right instanceof Null;
  if (isWhollyKnown(left) && isWhollyKnown(right)) return identical(left, right);
  const [leftType, rightType] = [typeOf(left), typeOf(right)];
  if (hasUndecidedType(left) || hasUndecidedType(right)) {
    return conforms(leftType, rightType) || conforms(rightType, leftType) ? UNKNOWN_BOOL : false;
  }
  return typesEqual(leftType, rightType) && elementsEqual(left, right);
}

function hasUndecidedType(value: Value): boolean {
  if (value instanceof Unknown) return hasDynamic(value.type);
  return !isWhollyKnown(value) && elementsOf(value).some(hasUndecidedType);
}

/** For two values of one type, not both wholly known. The first pair that is not plainly equal decides. */
function elementsEqual(left: Unmarked, right: Unmarked): boolean | Unknown {
  if (left instanceof Sequence && left.kind === "set") {
    // Terraform looks only at the elements themselves, and finds one that is partly unknown in no set.
    return [left, right].flatMap(elementsOf).every(isKnown) ? false : UNKNOWN_BOOL;
  }
  if (left instanceof Mapping && right instanceof Mapping && !allIdentical(left.keys, right.keys)) return false;
  const [lefts, rights] = [elementsOf(left), elementsOf(right)];
  if (lefts.length !== rights.length) return false;
  for (const [position, element] of lefts.entries()) {
    const equal = equalsUnmarked(element as Unmarked, rights[position] as Unmarked);
    if (equal !== true) return equal;
  }
  return true;
}
