import { isKnown, typeOf } from "../values/inspect.js";
import { deepMarks, mark, marksOf, unmark } from "../values/marks.js";
import { UNKNOWN_BOOL } from "../values/refine.js";
import { listType, mapType, setType, type Type } from "../values/type.js";
import { EPHEMERAL, Mapping, Null, SENSITIVE, Sequence, Unknown, type Value } from "../values/value.js";
import { callFailed } from "./call-error.js";
import { convertArgument } from "./collections/shapes.js";
import { define, type FunctionDefinition, type FunctionTable } from "./definition.js";
import { ANYTHING, aValue } from "./parameters.js";

const onAnything = (transform: (value: Value) => Value): FunctionDefinition =>
  define({
    parameters: [aValue("value", ANYTHING)],
    returns: ([value]) => typeOf(transform(value)),
    nullable: true,
    body: ([value]) => transform(value),
  });

const convertingTo = (type: Type): FunctionDefinition =>
  onAnything((value) => {
    const converted = convertArgument(value, type, 0);
    return isKnown(value) ? converted : mark(new Unknown(type), marksOf(value));
  });

const without = (removed: number, value: Value): Value => mark(unmark(value), marksOf(value) & ~removed);

function ephemeralAsNull(value: Value): Value {
  if (!(deepMarks(value) & EPHEMERAL)) return value;
  const bare = unmark(value);
  const marks = marksOf(value);
  if (marks & EPHEMERAL) return mark(new (isKnown(bare) ? Null : Unknown)(typeOf(bare)), marks & ~EPHEMERAL);
  if (bare instanceof Sequence)
    return mark(new Sequence(bare.kind, bare.items.map(ephemeralAsNull), bare.elementType), marks);
  if (!(bare instanceof Mapping)) return value;
  return mark(new Mapping(bare.kind, bare.keys, bare.values.map(ephemeralAsNull), bare.elementType), marks);
}

const issensitive = define({
  parameters: [aValue("value", ANYTHING)],
  returns: "bool",
  nullable: true,
  body([value], { dialect }) {
    const sensitive = (marksOf(value) & SENSITIVE) !== 0;
    if (isKnown(value)) return sensitive;
    return dialect === "opentofu" ? UNKNOWN_BOOL : sensitive || new Unknown("bool");
  },
});

export const conversionFunctions: FunctionTable = {
  tobool: convertingTo("bool"),
  tonumber: convertingTo("number"),
  tostring: convertingTo("string"),
  tolist: convertingTo(listType("dynamic")),
  toset: convertingTo(setType("dynamic")),
  tomap: convertingTo(mapType("dynamic")),
  sensitive: onAnything((value) => mark(value, SENSITIVE)),
  nonsensitive: onAnything((value) => without(SENSITIVE, value)),
  issensitive,
  ephemeralasnull: onAnything(ephemeralAsNull),
};

const retired = (replacement: string): FunctionDefinition =>
  define({
    parameters: [],
    rest: aValue("vals", ANYTHING),
    returns: "dynamic",
    body() {
      throw callFailed(`it was removed in Terraform 0.15; write ${replacement} instead`);
    },
  });

/** Still recognised, so as to say what replaced them. */
export const retiredFunctions: FunctionTable = { list: retired("tolist([...])"), map: retired("tomap({...})") };
