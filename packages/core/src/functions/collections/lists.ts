import { list, tuple } from "../../values/build.js";
import { describeType, elementsOf, isNull, isWhollyKnown, typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import type { Num } from "../../values/number.js";
import { refinementOf } from "../../values/refine.js";
import { compareStrings } from "../../values/strings.js";
import { listType, type Type, tupleType } from "../../values/type.js";
import { unify } from "../../values/unify.js";
import { Null, Sequence, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aList, aListOfStrings, aNumber, aValue, INNER_MARKS, wholeNumber } from "../parameters.js";
import { limitElements } from "../size.js";
import { convertArgument, hasKnownLength, isOrdered, isSequence, kindOf, withItems } from "./shapes.js";
import { ValueSet } from "./value-set.js";

const STRINGS = listType("string");

const listRequired = (position: number, given: Value) =>
  invalidArgument(position, `a list or a tuple is required, not ${describeType(typeOf(given))}`);

/** The type of list that all the arguments convert to, if they are all lists and there is one. */
function commonListType(args: readonly Value[]): Type | undefined {
  if (args.length === 0) throw callFailed("at least one list is required");
  return args.every((argument) => kindOf(argument) === "list") ? unify(args.map(typeOf)) : undefined;
}

const concat = define({
  parameters: [],
  rest: aValue("seqs", INNER_MARKS),
  returns(args) {
    const common = commonListType(args);
    if (common) return common;
    let elements: readonly Type[] = [];
    for (const [position, argument] of args.entries()) {
      const type = typeOf(argument);
      if (typeof type === "string" || !isOrdered(type.kind)) throw listRequired(position, argument);
      if (type.kind !== "tuple" && argument instanceof Unknown) return "dynamic";
      elements = elements.concat(type.kind === "tuple" ? type.elements : elementsOf(argument).map(typeOf));
    }
    return tupleType(elements);
  },
  body(args) {
    const common = commonListType(args);
    const items: Value[] = [];
    let elementType: Type = "dynamic";
    for (let position = 0; position < args.length; position++) {
      const argument = args[position] as Value;
      const part = common ? convertArgument(argument, common, position) : argument;
      if (!(part instanceof Sequence) || part.kind === "set") throw listRequired(position, part);
      limitElements(items.length + part.items.length);
      for (const item of part.items) items.push(item);
      if (elementType === "dynamic") elementType = part.elementType;
    }
    return common ? list(items, elementType) : tuple(items);
  },
});

const flatten = define({
  parameters: [aValue("list", INNER_MARKS)],
  returns: "dynamic",
  body([nested]) {
    if (!(nested instanceof Sequence) && isWhollyKnown(nested)) throw callFailed("a list, set or tuple is required");
    const items: Value[] = [];
    let marks = 0;
    let known = true;
    const gather = (sequence: Value): void => {
      if (sequence instanceof Unknown || (sequence instanceof Sequence && !hasKnownLength(sequence))) {
        known = false;
        return;
      }
      for (const item of elementsOf(sequence)) {
        const bare = unmark(item);
        if (bare instanceof Sequence || (bare instanceof Unknown && isSequence(kindOf(bare)))) {
          marks |= marksOf(item);
          gather(bare);
        } else if (item instanceof Unknown && item.type === "dynamic") known = false;
        else limitElements(items.push(item));
      }
    };
    gather(nested);
    return mark(known ? tuple(items) : UNKNOWN, marks);
  },
});

const compact = define({
  parameters: [aListOfStrings("list")],
  returns: STRINGS,
  body([strings]) {
    if (!isWhollyKnown(strings)) return new Unknown(STRINGS);
    return withItems(
      strings,
      strings.items.filter((item) => item !== "" && !(item instanceof Null)),
    );
  },
});

const distinct = define({
  parameters: [aList("list")],
  returns: ([items]) => typeOf(items),
  body([sequence]) {
    if (!isWhollyKnown(sequence)) return new Unknown(typeOf(sequence));
    const seen = new ValueSet();
    return withItems(
      sequence,
      sequence.items.filter((item) => seen.add(item)),
    );
  },
});

const chunklist = define({
  parameters: [aList("list", INNER_MARKS), aNumber("size", INNER_MARKS)],
  returns: ([items]) => listType(typeOf(items)),
  body([sequence, given]) {
    const size = wholeNumber(given, "size") || sequence.items.length;
    if (size < 0) throw callFailed("the size must not be negative");
    const chunks: Value[] = [];
    for (let start = 0; start < sequence.items.length; start += size) {
      chunks.push(withItems(sequence, sequence.items.slice(start, start + size)));
    }
    return list(chunks, typeOf(sequence));
  },
});

const reverse = define({
  parameters: [aValue("list", INNER_MARKS)],
  returns([items]) {
    const type = typeOf(items);
    if (typeof type === "string" || type.kind === "map" || type.kind === "object") throw listRequired(0, items);
    return type.kind === "tuple" ? tupleType(type.elements.toReversed()) : listType(type.element);
  },
  body([sequence]) {
    if (!(sequence instanceof Sequence)) throw listRequired(0, sequence);
    const items = sequence.items.toReversed();
    return sequence.kind === "tuple" ? tuple(items) : list(items, sequence.elementType);
  },
});

type Bound = Num | Unknown;

/** The bounds as numbers, when both are known. */
function sliceBounds(count: number, bounds: readonly [Bound, Bound]): [number, number] | undefined {
  const [start, end] = bounds.map((bound, at) => {
    if (bound instanceof Unknown) return undefined;
    const index = wholeNumber(bound, "index", at + 1);
    if (index < 0) throw invalidArgument(at + 1, "the index must not be negative");
    if (index > count) throw invalidArgument(at + 1, `the index ${index} is past the end of a list of ${count}`);
    return index;
  });
  if (start === undefined || end === undefined) return undefined;
  if (start > end) throw invalidArgument(1, "the start comes after the end");
  return [start, end];
}

const slice = define({
  parameters: [aValue("list", INNER_MARKS), aNumber("start_index"), aNumber("end_index")],
  returns([items, start, end]) {
    const type = typeOf(items);
    if (typeof type === "string" || !isOrdered(type.kind)) throw listRequired(0, items);
    if (type.kind !== "tuple") {
      sliceBounds(items instanceof Sequence ? items.items.length : Infinity, [start, end]);
      return type;
    }
    const bounds = sliceBounds(type.elements.length, [start, end]);
    return bounds ? tupleType(type.elements.slice(...bounds)) : "dynamic";
  },
  body([sequence, start, end]) {
    if (!(sequence instanceof Sequence) || sequence.kind === "set") throw listRequired(0, sequence);
    return withItems(sequence, sequence.items.slice(...(sliceBounds(sequence.items.length, [start, end]) ?? [])));
  },
});

const sort = define({
  parameters: [aListOfStrings("list", { unknown: true })],
  returns: STRINGS,
  body([strings]) {
    if (strings instanceof Unknown || !isWhollyKnown(strings)) return new Unknown(STRINGS, refinementOf(strings));
    if (strings.items.some(isNull)) throw callFailed("a null string cannot be sorted");
    return withItems(strings, (strings.items as readonly string[]).toSorted(compareStrings));
  },
});

export const listFunctions: FunctionTable = { chunklist, compact, concat, distinct, flatten, reverse, slice, sort };
