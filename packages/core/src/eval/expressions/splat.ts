import { EMPTY_TUPLE, list, tuple } from "../../values/build.js";
import { haveOneType } from "../../values/convert.js";
import { typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { refined, unknownNotNull } from "../../values/refine.js";
import { kindOfType, listType, type Type, tupleType } from "../../values/type.js";
import { Null, Sequence, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import type { Frame } from "./frame.js";
import { Miss } from "./lookup.js";

/** Takes steps from a value. */
export type Walk = (source: Value, frame: Frame) => Value;

const isSequenceType = (type: Type): boolean => ["list", "set", "tuple"].includes(kindOfType(type));

/** `source[*]…`, where `each` takes the steps after the star. */
export function splat(source: Value, each: Walk, frame: Frame): Value | Miss {
  const bare = unmark(source);
  if (bare instanceof Null && isSequenceType(bare.type)) {
    return new Miss("splat-of-null-value", "A list, set or tuple that is null has no elements to go over.");
  }
  const before = frame.errors.length;
  const result = bare instanceof Unknown ? splatUnknown(bare, each, frame) : splatKnown(source, each, frame);
  frame.concealFrom(before, marksOf(source));
  return result instanceof Miss ? result : mark(result, marksOf(source));
}

/** Anything but a sequence stands for a tuple of itself, or for an empty one if it is null. */
function splatKnown(given: Value, each: Walk, frame: Frame): Value | Miss {
  const source = unmark(given);
  if (source instanceof Null) return EMPTY_TUPLE;
  const before = frame.errors.length;
  const items = (source instanceof Sequence ? source.items : [given]).map((item) => each(item, frame));
  if (!(source instanceof Sequence) || source.kind === "tuple") {
    return frame.errors.length > before ? new Unknown(tupleType(items.map(typeOf))) : tuple(items);
  }
  const unknownElement = (): Value => each(new Unknown(source.elementType), frame);
  if (items.length === 0) return list(items, typeOf(unknownElement()));
  if (frame.errors.length > before) return new Unknown(listType(typeOf(frame.speculate(unknownElement))));
  if (haveOneType(items)) return list(items);
  return new Miss("invalid-nested-splat-expressions", "The results differ in type, so no list holds them. Use a loop.");
}

function splatUnknown(source: Unknown, each: Walk, frame: Frame): Value | Miss {
  const { type, refinement = {} } = source;
  const typeOfEach = (element: Type): Type => typeOf(each(new Unknown(element), frame));
  if (type === "dynamic") return UNKNOWN;
  if (typeof type === "string" || type.kind === "object" || type.kind === "map") {
    const single = splatKnown(source, each, frame);
    return refinement.notNull ? single : UNKNOWN;
  }
  if (type.kind === "tuple") return unknownNotNull(tupleType(type.elements.map(typeOfEach)));
  return refined(listType(typeOfEach(type.element)), { ...refinement, notNull: true });
}
