import type { Conditional } from "../../syntax/ast.js";
import { compareNumbers } from "../../values/arithmetic.js";
import { ConversionError, convert } from "../../values/convert.js";
import { describeType, isKnown, isNull, typeOf, typesEqual } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import type { Num } from "../../values/number.js";
import { refined, refinementOf } from "../../values/refine.js";
import { isCollectionType, type Type } from "../../values/type.js";
import { unify } from "../../values/unify.js";
import { Null, Unknown, type Unmarked, type Value } from "../../values/value.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";

interface Choice {
  readonly taken: boolean;
  readonly chosen: Value;
  readonly other: Value;
  readonly result: Value;
}

/** Both results are always evaluated, since the one not taken has a say in the type and the marks. */
export function compileConditional(expression: Conditional, compiler: Compiler): Run {
  const runCondition = compiler.compile(expression.condition);
  const runTrue = compiler.compile(expression.whenTrue);
  const runFalse = compiler.compile(expression.whenFalse);
  // Converting a large result is slow, and each instance of a block tends to ask for the same one.
  let last: Choice | undefined;
  return (frame) => {
    const before = frame.errors.length;
    const condition = runCondition(frame);
    const taken = typeof condition === "boolean" ? condition : choiceOf(frame, condition, expression);
    if (taken !== undefined) frame.took(expression.range, taken);
    const whenTrue = taken === true ? runTrue(frame) : frame.speculate(runTrue);
    const whenFalse = taken === false ? runFalse(frame) : frame.speculate(runFalse);
    const marks = marksOf(condition) | marksOf(whenTrue) | marksOf(whenFalse);
    const chosen = taken ? whenTrue : whenFalse;
    const other = taken ? whenFalse : whenTrue;
    if (taken !== undefined) {
      if (needsNoConversion(chosen, other)) return mark(chosen, marks);
      if (last?.chosen === chosen && last.other === other && last.taken === taken) return mark(last.result, marks);
    }

    const type = resultType(whenTrue, whenFalse);
    if (type === undefined) {
      frame.discardFrom(before);
      return inconsistent(frame, expression, whenTrue, whenFalse);
    }
    if (taken === undefined && isKnown(condition)) return new Unknown(type);
    if (taken === undefined) return mark(either(unmark(whenTrue), unmark(whenFalse), type), marks);
    const result = convert(chosen, type);
    if (result instanceof ConversionError) {
      inconsistent(frame, expression, whenTrue, whenFalse);
      return new Unknown(type);
    }
    last = { taken, chosen, other, result };
    return mark(result, marks);
  };
}

/** Nothing if the condition is unknown or wrong. */
function choiceOf(frame: Frame, condition: Value, { condition: { range } }: Conditional): boolean | undefined {
  const bare = unmark(condition);
  if (bare instanceof Unknown) return undefined;
  const choice = convert(bare, "bool");
  if (bare instanceof Null) frame.reject("null-condition", "A condition must be true or false.", range, condition);
  else if (choice instanceof ConversionError) {
    frame.reject("incorrect-condition-type", `This cannot be a condition: ${choice.message}.`, range, condition);
  }
  return typeof choice === "boolean" ? choice : undefined;
}

const isBareNull = (value: Value): boolean => value instanceof Null && value.type === "dynamic";

function needsNoConversion(chosen: Value, other: Value): boolean {
  return isBareNull(other) || (typeof chosen !== "object" && typeof chosen === typeof other);
}

function resultType(whenTrue: Value, whenFalse: Value): Type | undefined {
  const types = [typeOf(whenTrue), typeOf(whenFalse)];
  if (isBareNull(whenTrue)) return types[1];
  if (isBareNull(whenFalse)) return types[0];
  return types.includes("dynamic") ? "dynamic" : unify(types);
}

function inconsistent(frame: Frame, expression: Conditional, whenTrue: Value, whenFalse: Value): Unknown {
  const [trueType, falseType] = [whenTrue, whenFalse].map((value) => describeType(typeOf(value)));
  const found = trueType === falseType ? `each is a different ${trueType}` : `they are ${trueType} and ${falseType}`;
  const detail = `The two results must convert to one type, but ${found}.`;
  return frame.fail("inconsistent-conditional-result-types", detail, expression.range, [
    { range: expression.whenTrue.range, value: whenTrue },
    { range: expression.whenFalse.range, value: whenFalse },
  ]);
}

function outermost(left: Num | undefined, right: Num | undefined, direction: 1 | -1): Num | undefined {
  return left && right && (compareNumbers(left, right) * direction > 0 ? left : right);
}

/** What is certain whichever result is taken. */
function either(whenTrue: Unmarked, whenFalse: Unmarked, type: Type): Value {
  if (isNull(whenTrue) && isNull(whenFalse)) return new Null(type);
  const [first, second] = [refinementOf(whenTrue), refinementOf(whenFalse)];
  const notNull = first.notNull && second.notNull;
  if (type === "number") {
    return refined(type, {
      notNull,
      min: outermost(first.min, second.min, -1),
      max: outermost(first.max, second.max, 1),
    });
  }
  if (!isCollectionType(type) || !typesEqual(typeOf(whenTrue), typeOf(whenFalse))) return refined(type, { notNull });
  const minLength = Math.min(first.minLength ?? 0, second.minLength ?? 0);
  const maxLength = Math.max(first.maxLength ?? Infinity, second.maxLength ?? Infinity);
  return refined(type, { notNull, minLength, maxLength: maxLength === Infinity ? undefined : maxLength });
}
