import type { Label } from "../../labels.js";
import type { Expression, For } from "../../syntax/ast.js";
import { object, tuple } from "../../values/build.js";
import { ConversionError, convert } from "../../values/convert.js";
import { describeType, elementsOf, isKnown, isNull, typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { int } from "../../values/number.js";
import { Mapping, type Marks, Sequence, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";
import { Tally, withinLimits } from "./size-limits.js";

/** A loop may fail for each of a million elements, nearly always in the same way. */
const MAX_LOOP_ERRORS = 100;

/** A condition or a key. */
interface Part {
  readonly expression: Expression;
  readonly run: Run;
  readonly type: "bool" | "string";
  /** Terraform checks the type of an unknown value only in the condition of a loop that builds an object. */
  readonly checksUnknown: boolean;
}

interface Loop {
  readonly expression: For;
  readonly keySlot: number;
  readonly valueSlot: number;
  readonly condition: Part | undefined;
  readonly key: Part | undefined;
  readonly value: Run;
}

/** What the conditions and keys of one run of a loop have shown so far. */
interface Progress {
  marks: Marks;
  known: boolean;
}

export function compileFor(expression: For, compiler: Compiler): Run {
  const runCollection = compiler.compile(expression.collection);
  const partOf = (part: Expression | undefined, type: Part["type"]): Part | undefined =>
    part && {
      expression: part,
      run: compiler.compile(part),
      type,
      checksUnknown: type === "bool" && expression.key !== undefined,
    };
  const loop = compiler.withSymbol(expression.keyName ?? "", (keySlot) =>
    compiler.withSymbol(expression.valueName, (valueSlot): Loop => {
      const [key, value] = [partOf(expression.key, "string"), compiler.compile(expression.value)];
      return { expression, keySlot, valueSlot, key, value, condition: partOf(expression.condition, "bool") };
    }),
  );
  const { range } = expression.collection;
  return (frame) => {
    const given = runCollection(frame);
    if (isNull(given)) return frame.reject("iteration-over-null-value", "A loop cannot go over null.", range, given);
    const collection = unmark(given);
    if (!(collection instanceof Sequence || collection instanceof Mapping)) {
      const type = typeOf(collection);
      if (type === "dynamic") return UNKNOWN;
      if (typeof type === "string") {
        const detail = `A loop goes over a collection, and this is a ${describeType(type)}.`;
        return frame.reject("iteration-over-non-iterable-value", detail, range, given);
      }
    }
    const conditionMarks = loop.condition ? rehearse(frame, loop, loop.condition) : 0;
    if (conditionMarks === undefined) return UNKNOWN;
    if (collection instanceof Unknown) return mark(UNKNOWN, marksOf(given) | conditionMarks);
    const before = frame.errors.length;
    const progress = { marks: marksOf(given), known: true };
    const result = iterate(frame, loop, collection as Sequence | Mapping, progress);
    frame.concealFrom(before, marksOf(given));
    return mark(progress.known ? withinLimits(result, expression.range) : UNKNOWN, progress.marks);
  };
}

/** The condition is tried once on unknown symbols, so it can fail even with no elements. Gives its marks if not. */
function rehearse(frame: Frame, { keySlot, valueSlot }: Loop, { expression, run }: Part): Marks | undefined {
  const before = frame.errors.length;
  frame.slots[keySlot] = UNKNOWN;
  frame.slots[valueSlot] = UNKNOWN;
  frame.speculating++;
  const condition = run(frame);
  frame.speculating--;
  if (isNull(condition)) {
    frame.reject("condition-is-null", "The condition after if must be true or false.", expression.range, condition);
  } else convertPart(frame, condition, "bool", expression);
  return frame.errors.length > before ? undefined : marksOf(condition);
}

/** A condition as a bool or a key as a string; unknown if it is that, or is wrong. */
function convertPart(frame: Frame, given: Value, type: "bool" | "string", { range }: Expression): Value {
  const converted = isNull(given) ? new ConversionError("it is null") : convert(unmark(given), type);
  if (!(converted instanceof ConversionError)) return converted;
  const [label, role]: [Label, string] =
    type === "bool" ? ["invalid-for-condition", "condition"] : ["invalid-object-key", "key"];
  return frame.reject(label, `This cannot be a ${role}: ${converted.message}.`, range, given);
}

function runPart(frame: Frame, { expression, run, type, checksUnknown }: Part, progress: Progress): Value {
  const given = run(frame);
  if (typeof given === (type === "bool" ? "boolean" : "string")) return given;
  progress.marks |= marksOf(given);
  const value = checksUnknown || isKnown(given) ? convertPart(frame, given, type, expression) : UNKNOWN;
  if (value instanceof Unknown) progress.known = false;
  return value;
}

function keyAt(collection: Sequence | Mapping, position: number): Value {
  if (collection instanceof Mapping) return collection.keys[position] as string;
  return collection.kind === "set" ? (collection.items[position] as Value) : int(position);
}

function iterate(frame: Frame, loop: Loop, collection: Sequence | Mapping, progress: Progress): Value {
  const { expression, condition, key } = loop;
  const elements = elementsOf(collection);
  const items: Value[] = [];
  const attributes = key && new Map<string, Value[]>();
  const tally = new Tally(expression.range);
  const mostErrors = frame.errors.length + MAX_LOOP_ERRORS;
  for (let position = 0; position < elements.length; position++) {
    frame.discardFrom(mostErrors);
    if (expression.keyName !== undefined) frame.slots[loop.keySlot] = keyAt(collection, position);
    frame.slots[loop.valueSlot] = elements[position] as Value;
    if (condition && runPart(frame, condition, progress) !== true) continue;
    if (!key || !attributes) {
      items.push(tally.add(loop.value(frame)));
      continue;
    }
    const name = runPart(frame, key, progress);
    if (typeof name !== "string") continue;
    const value = tally.add(loop.value(frame));
    const group = attributes.get(name);
    if (!group) attributes.set(name, [value]);
    else if (expression.grouped) group.push(value);
    else if (frame.guess(key.expression.range, []) === undefined) {
      const detail = "Two elements give this key. Write ... after the value to group them.";
      frame.reject("duplicate-object-key", detail, key.expression.range, mark(name, progress.marks));
    }
  }
  if (!attributes) return tuple(items);
  const valueOfGroup = (group: Value[]): Value => (expression.grouped ? tuple(group) : (group[0] as Value));
  return object(Array.from(attributes, ([name, group]) => [name, valueOfGroup(group)] as const));
}
