import { list } from "../../values/build.js";
import { ConversionError, convert } from "../../values/convert.js";
import { equalsUnmarked } from "../../values/equality.js";
import { describeType, isKnown, isWhollyKnown, typeOf, typesEqual } from "../../values/inspect.js";
import { int, type Num } from "../../values/number.js";
import { lengthOf, UNKNOWN_BOOL } from "../../values/refine.js";
import { listType, type Type } from "../../values/type.js";
import { unify } from "../../values/unify.js";
import { Mapping, Null, Sequence, Unknown, type Unmarked, type Value } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aList, aNumber, aValue, INNER_MARKS, parameterOf, wholeNumber } from "../parameters.js";
import { countGraphemes } from "../text/graphemes.js";
import { convertArgument, hasKnownLength, isOrdered, kindOf } from "./shapes.js";
import { ValueSet } from "./value-set.js";

const length = define({
  parameters: [aValue("value", { unknown: true, untyped: true, marks: "inner" })],
  returns: "number",
  body([value]) {
    if (typeof value === "string") return int(countGraphemes(value));
    if (value instanceof Mapping) return int(value.keys.length);
    if (value instanceof Sequence) return hasKnownLength(value) ? int(value.items.length) : lengthOf(value);
    if (!(value instanceof Unknown) || value.type === "number" || value.type === "bool") {
      throw callFailed(`a ${describeType(typeOf(value))} has no length`);
    }
    if (value.type === "dynamic") return new Unknown("number");
    if (value.type !== "string") return lengthOf(value);
    return new Unknown("number", { min: int(countGraphemes(value.refinement?.prefix ?? "")) });
  },
});

const listRequired = (given: Value) => callFailed(`a list or a tuple is required, not ${describeType(typeOf(given))}`);

function wrappedIndex(index: Num, count: number): number {
  const whole = wholeNumber(index, "index");
  if (count === 0) throw callFailed("the list is empty");
  return ((index.big ? Number(index.toBigInt() % BigInt(count)) : whole % count) + count) % count;
}

const element = define({
  parameters: [aValue("list", INNER_MARKS), aNumber("index")],
  nullable: true,
  returns([items, index]) {
    const type = typeOf(items);
    if (typeof type !== "string" && type.kind === "list") return type.element;
    if (typeof type === "string" || type.kind !== "tuple") throw listRequired(items);
    return index instanceof Unknown ? "dynamic" : (type.elements[wrappedIndex(index, type.elements.length)] as Type);
  },
  body([sequence, index]) {
    if (!(sequence instanceof Sequence) || sequence.kind === "set") throw listRequired(sequence);
    return sequence.items[wrappedIndex(index, sequence.items.length)] as Value;
  },
});

const atMostOneRequired = () => invalidArgument(0, "a list, set or tuple with at most one element is required");

const one = define({
  parameters: [aValue("list")],
  nullable: true,
  returns([items]) {
    const type = typeOf(items);
    if (typeof type === "string" || type.kind === "object" || type.kind === "map") throw atMostOneRequired();
    if (type.kind !== "tuple") return type.element;
    if (type.elements.length > 1) throw atMostOneRequired();
    return type.elements[0] ?? "dynamic";
  },
  body([sequence]) {
    if (!(sequence instanceof Sequence)) throw atMostOneRequired();
    if (!hasKnownLength(sequence)) return new Unknown(sequence.elementType);
    if (sequence.items.length > 1) throw atMostOneRequired();
    return sequence.items[0] ?? new Null(sequence.elementType);
  },
});

const CANDIDATES = aValue("vals", { null: true, unknown: true, untyped: true });

const coalesce = define({
  parameters: [],
  rest: CANDIDATES,
  returns: "dynamic",
  body(args) {
    const types = args.map(typeOf);
    const isText = types.includes("string") && types.every((type) => type === "string" || type === "dynamic");
    const type = isText ? "string" : unify(types);
    if (!type) throw callFailed("the arguments have no type in common");
    for (const argument of args) {
      const converted = convert(argument, type);
      if (converted instanceof Unknown) return new Unknown(type);
      if (converted instanceof ConversionError || converted instanceof Null) continue;
      if (converted !== "" || type !== "string") return converted;
    }
    throw callFailed("every argument is null or an empty string");
  },
});

const coalescelist = define({
  parameters: [],
  rest: CANDIDATES,
  returns: "dynamic",
  body(args) {
    for (const argument of args) {
      if (argument instanceof Unknown) break;
      if (!isOrdered(kindOf(argument))) throw listRequired(argument);
    }
    for (const argument of args) {
      if (argument instanceof Unknown) return new Unknown("dynamic");
      if (argument instanceof Sequence && argument.items.length > 0) return argument;
    }
    throw callFailed("every list is null or empty");
  },
});

const contains = define({
  parameters: [aValue("list"), aValue("value")],
  returns: "bool",
  body([sequence, wanted]) {
    if (!(sequence instanceof Sequence)) throw listRequired(sequence);
    if (typeof wanted === "string" && isWhollyKnown(sequence)) return sequence.items.includes(wanted);
    const answers = sequence.items.map((item) => equalsUnmarked(wanted, item as Unmarked));
    return answers.includes(true) || (answers.every(isKnown) ? false : UNKNOWN_BOOL);
  },
});

const index = define({
  parameters: [aValue("list"), aValue("value")],
  returns: "number",
  body([sequence, wanted]) {
    if (!(sequence instanceof Sequence) || sequence.kind === "set") throw listRequired(sequence);
    for (const [position, item] of sequence.items.entries()) {
      const equal = equalsUnmarked(item as Unmarked, wanted);
      if (equal !== false) return equal === true ? int(position) : new Unknown("number");
    }
    throw callFailed("the value is not in the list");
  },
});

function keysType(keys: Value, searched: Value): Type {
  const type = typesEqual(typeOf(keys), typeOf(searched)) ? typeOf(keys) : unify([typeOf(keys), typeOf(searched)]);
  if (!type) throw callFailed("the keys and the search set have no type in common");
  return type;
}

const matchkeys = define({
  parameters: [aList("values"), aList("keys"), aList("searchset")],
  returns([values, keys, searched]) {
    keysType(keys, searched);
    return typeOf(values);
  },
  body([values, givenKeys, givenSearched]) {
    const type = keysType(givenKeys, givenSearched);
    if (values.items.length !== givenKeys.items.length) throw callFailed("there must be as many keys as values");
    const keys = convertArgument<Sequence>(givenKeys, type, 1);
    const searched = convertArgument<Sequence>(givenSearched, type, 2);
    const none = list([], values.elementType);
    if (searched.items.length === 0) return none;
    if (!isWhollyKnown(values) || !isWhollyKnown(keys)) return new Unknown(typeOf(values));
    // Terraform answers with an empty list as soon as it has to compare a key with an unknown one.
    const firstUnknown = searched.items.findIndex((item) => !isWhollyKnown(item));
    const wanted = new ValueSet(firstUnknown < 0 ? searched.items : searched.items.slice(0, firstUnknown));
    const matched = values.items.filter((_, position) => wanted.has(keys.items[position] as Value));
    return firstUnknown >= 0 && matched.length < values.items.length ? none : list(matched, values.elementType);
  },
});

const BOOLS = parameterOf<Sequence>(listType("bool"))("list");

const alltrue = define({
  parameters: [BOOLS],
  returns: "bool",
  body([{ items }]) {
    const other = items.find((item) => item !== true);
    return other instanceof Unknown ? UNKNOWN_BOOL : other === undefined;
  },
});

const anytrue = define({
  parameters: [BOOLS],
  returns: "bool",
  body: ([{ items }]) => items.includes(true) || (items.every(isKnown) ? false : UNKNOWN_BOOL),
});

export const selectingFunctions: FunctionTable = {
  alltrue,
  anytrue,
  coalesce,
  coalescelist,
  contains,
  element,
  index,
  length,
  matchkeys,
  one,
};
