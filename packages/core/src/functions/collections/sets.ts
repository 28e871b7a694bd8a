import { list, set, tuple } from "../../values/build.js";
import { isWhollyKnown, typeOf } from "../../values/inspect.js";
import { refinementOf } from "../../values/refine.js";
import { type CollectionType, innerTypes, listType, setType, type Type, tupleType } from "../../values/type.js";
import { unify } from "../../values/unify.js";
import { Sequence, Unknown, type Unmarked, type Value } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aSet, aValue } from "../parameters.js";
import { limitElements } from "../size.js";
import { convertArgument, hasKnownLength, isOrdered, isSequence, kindOf, withItems } from "./shapes.js";
import { ValueSet } from "./value-set.js";

const isUntypedEmpty = (value: Value): boolean =>
  value instanceof Sequence && value.items.length === 0 && value.elementType === "dynamic";

function commonSetType(sets: readonly Value[]): CollectionType {
  const types = sets.filter((each) => !isUntypedEmpty(each)).flatMap((each) => innerTypes(typeOf(each)));
  const element = types.length === 0 ? "dynamic" : unify(types);
  if (!element) throw callFailed("the sets' elements have no type in common");
  return setType(element);
}

function inCommonType(sets: readonly Value[]): Sequence[] {
  const type = commonSetType(sets);
  return sets.map((each, position) => convertArgument<Sequence>(each, type, position));
}

/** The elements of the first set that are in all of the others, or in none. */
function filtered(given: readonly Value[], keepShared: boolean): Value {
  const sets = inCommonType(given);
  if (!sets.every(isWhollyKnown)) return new Unknown(commonSetType(given));
  return sets.reduce((kept, other) => {
    const members = new ValueSet(other.items);
    return withItems(
      kept,
      kept.items.filter((item) => members.has(item) === keepShared),
    );
  });
}

const setunion = define({
  parameters: [aSet("first_set")],
  rest: aSet("other_sets"),
  returns: commonSetType,
  body(given) {
    const sets = inCommonType(given);
    limitElements(sets.reduce((count, { items }) => count + items.length, 0));
    return set(
      sets.flatMap(({ items }) => items),
      sets[0]?.elementType,
    );
  },
});

const setintersection = define({
  parameters: [aSet("first_set")],
  rest: aSet("other_sets"),
  returns: commonSetType,
  body: (sets) => filtered(sets, true),
});

const setsubtract = define({
  parameters: [aSet("a"), aSet("b")],
  returns: commonSetType,
  body: (sets) => filtered(sets, false),
});

function factorType(factor: Value, position: number): Type {
  if (!isSequence(kindOf(factor))) throw invalidArgument(position, "a set or a list is required");
  const types = innerTypes(typeOf(factor));
  const type = types.length > 1 ? unify(types) : (types[0] ?? "dynamic");
  if (!type) throw invalidArgument(position, "its elements have no type in common");
  return type;
}

/** Terraform bounds the length of an unknown product only while the numbers are this small. */
const MAX_BOUNDED_FACTOR = 1024;
const MAX_BOUNDED_PRODUCT = 2048;

function unknownProduct(type: Type, factors: readonly Unmarked[]): Unknown {
  let maxLength = 1;
  for (const factor of factors) {
    const isTuple = kindOf(factor) === "tuple";
    if (factor instanceof Sequence && !hasKnownLength(factor)) return new Unknown(type);
    const most = isTuple ? innerTypes(typeOf(factor)).length : (refinementOf(factor).maxLength ?? Infinity);
    maxLength *= most;
    if (most > MAX_BOUNDED_FACTOR || maxLength > MAX_BOUNDED_PRODUCT) return new Unknown(type);
  }
  return new Unknown(type, { minLength: Math.min(maxLength, 1), maxLength });
}

const isCounted = (factor: Value): factor is Sequence => factor instanceof Sequence && hasKnownLength(factor);

const setproduct = define({
  parameters: [],
  rest: aValue("sets", { unknown: true, marks: "inner" }),
  returns: "dynamic",
  body(factors) {
    if (factors.length < 2) throw callFailed("at least two sets or lists are required");
    const types = factors.map(factorType);
    const rowType = tupleType(types);
    const ordered = factors.every((factor) => isOrdered(kindOf(factor)));
    if (!factors.every(isCounted)) return unknownProduct((ordered ? listType : setType)(rowType), factors);
    const counted: readonly Sequence[] = factors;
    const count = counted.reduce((product, { items }) => product * items.length, 1) || 0;
    limitElements(count * (factors.length + 1));
    let rows: (readonly Value[])[] = count === 0 ? [] : [[]];
    for (const [position, { items }] of counted.entries()) {
      const column = items.map((item) => convertArgument(item, types[position] as Type, position));
      rows = rows.flatMap((row) => column.map((item) => [...row, item]));
    }
    return (ordered ? list : set)(rows.map(tuple), count === 0 ? rowType : undefined);
  },
});

export const setFunctions: FunctionTable = { setintersection, setproduct, setsubtract, setunion };
