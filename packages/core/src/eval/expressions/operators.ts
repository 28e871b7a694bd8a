import { diagnose } from "../../diagnostics.js";
import type { Binary, BinaryOperator, Expression, Unary } from "../../syntax/ast.js";
import {
  add,
  compareNumbers,
  divide,
  modulo,
  multiply,
  negate,
  numbersEqual,
  subtract,
} from "../../values/arithmetic.js";
import { ConversionError, convert } from "../../values/convert.js";
import { equals } from "../../values/equality.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { Num } from "../../values/number.js";
import { refinementOf, UNKNOWN_BOOL, unknownNotNull } from "../../values/refine.js";
import { Null, Unknown, type Unmarked, type Value } from "../../values/value.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";

type OperandType = "number" | "bool";

/** Nothing if the value does not convert. That error goes at `position`, ahead of any from inside the operands. */
function operandOf(
  frame: Frame,
  value: Value,
  type: OperandType,
  { range }: Expression,
  position: number,
): Unmarked | undefined {
  const converted = convert(unmark(value), type);
  if (!(converted instanceof ConversionError)) return converted as Unmarked;
  const detail = `This operand is unsuitable: ${converted.message}.`;
  frame.errors.splice(position, 0, diagnose("invalid-operand", detail, range, [{ range, value }]));
  return undefined;
}

function nullOperand(frame: Frame, { range }: Expression, operand: Expression, value: Value): void {
  frame.fail("operation-failed", "An operand is null.", range, [{ range: operand.range, value }]);
}

export function compileUnary(expression: Unary, compiler: Compiler): Run {
  const run = compiler.compile(expression.operand);
  const type = expression.operator === "!" ? "bool" : "number";
  const unknown = unknownNotNull(type);
  return (frame) => {
    const given = run(frame);
    const operand = operandOf(frame, given, type, expression.operand, frame.errors.length);
    if (operand instanceof Null) nullOperand(frame, expression, expression.operand, given);
    const result = typeof operand === "boolean" ? !operand : operand instanceof Num ? negate(operand) : unknown;
    // As in Terraform, an unknown operand loses its marks.
    return operand instanceof Unknown ? result : mark(result, marksOf(given));
  };
}

export function compileBinary(expression: Binary, compiler: Compiler): Run {
  const left = compiler.compile(expression.left);
  const right = compiler.compile(expression.right);
  const { operator } = expression;
  if (operator === "&&" || operator === "||") return logical(expression, left, right);
  return operator === "==" || operator === "!="
    ? equality(operator === "==", left, right)
    : numeric(expression, left, right, NUMERIC[operator]);
}

function equality(whenEqual: boolean, runLeft: Run, runRight: Run): Run {
  return (frame) => {
    const before = frame.errors.length;
    const left = runLeft(frame);
    const right = runRight(frame);
    if (frame.errors.length > before) return mark(UNKNOWN_BOOL, marksOf(left) | marksOf(right));
    if (typeof left !== "object" && typeof right !== "object") return (left === right) === whenEqual;
    const equal = equals(left, right);
    const bare = unmark(equal);
    return typeof bare === "boolean" ? mark(bare === whenEqual, marksOf(equal)) : equal;
  };
}

/** Both sides are evaluated, and either may decide the result: then the other's errors do not count. */
function logical(expression: Binary, runLeft: Run, runRight: Run): Run {
  const deciding = expression.operator === "||";
  // Null counts as false here.
  const decides = (side: Unmarked): boolean => !(side instanceof Unknown) && (side === true) === deciding;
  return (frame) => {
    const { errors } = frame;
    const isLazy = !frame.scope?.host.eagerLogic;
    const beforeLeft = errors.length;
    const givenLeft = runLeft(frame);
    const beforeRight = errors.length;
    const givenRight = isLazy && givenLeft === deciding ? frame.speculate(runRight) : runRight(frame);
    if (typeof givenLeft === "boolean" && typeof givenRight === "boolean" && errors.length === beforeLeft) {
      return givenLeft === deciding ? deciding : givenRight;
    }
    const left = operandOf(frame, givenLeft, "bool", expression.left, beforeLeft);
    const right = operandOf(frame, givenRight, "bool", expression.right, beforeLeft + Number(left === undefined));
    if (left === undefined || right === undefined) return UNKNOWN_BOOL;
    const marks = marksOf(givenLeft) | marksOf(givenRight);
    if (isLazy && decides(left)) {
      frame.discardFrom(beforeRight);
      return mark(deciding, marks);
    }
    if (isLazy && decides(right)) {
      errors.splice(beforeLeft, beforeRight - beforeLeft);
      return mark(deciding, marks);
    }
    if (isLazy && left instanceof Unknown && beforeRight === beforeLeft) frame.discardFrom(beforeRight);
    if (left instanceof Unknown || right instanceof Unknown) return mark(UNKNOWN_BOOL, marks);
    if (left instanceof Null) nullOperand(frame, expression, expression.left, givenLeft);
    else if (right instanceof Null) nullOperand(frame, expression, expression.right, givenRight);
    else return mark(left === deciding || right === deciding ? deciding : !deciding, marks);
    return UNKNOWN_BOOL;
  };
}

interface NumericOperator {
  /** Nothing if the result is no number. */
  readonly known: (left: Num, right: Num) => Value | undefined;
  readonly unknown: (left: Unmarked, right: Unmarked) => Value;
}

const UNKNOWN_NUMBER = unknownNotNull("number");
const arithmetic = (known: NumericOperator["known"]): NumericOperator => ({ known, unknown: () => UNKNOWN_NUMBER });

/** The bounds of unknown numbers settle a comparison when they do not touch. */
function isBelow(left: Unmarked, right: Unmarked): Value {
  const [lefts, rights] = [refinementOf(left), refinementOf(right)];
  if (lefts.max && rights.min && compareNumbers(lefts.max, rights.min) < 0) return true;
  return lefts.min && rights.max && compareNumbers(lefts.min, rights.max) > 0 ? false : UNKNOWN_BOOL;
}

const isAbove = (left: Unmarked, right: Unmarked): Value => isBelow(right, left);

const NUMERIC: Record<Exclude<BinaryOperator, "&&" | "||" | "==" | "!=">, NumericOperator> = {
  "+": arithmetic(add),
  "-": arithmetic(subtract),
  "*": arithmetic(multiply),
  "/": arithmetic(divide),
  "%": arithmetic(modulo),
  "<": { known: (left, right) => compareNumbers(left, right) < 0, unknown: isBelow },
  ">": { known: (left, right) => compareNumbers(left, right) > 0, unknown: isAbove },
  "<=": { known: (left, right) => compareNumbers(left, right) < 0 || numbersEqual(left, right), unknown: isBelow },
  ">=": { known: (left, right) => compareNumbers(left, right) > 0 || numbersEqual(left, right), unknown: isAbove },
};

function numeric(expression: Binary, runLeft: Run, runRight: Run, { known, unknown }: NumericOperator): Run {
  const failed = unknown(UNKNOWN_NUMBER, UNKNOWN_NUMBER);
  return (frame) => {
    const before = frame.errors.length;
    const givenLeft = runLeft(frame);
    const givenRight = runRight(frame);
    const left = operandOf(frame, givenLeft, "number", expression.left, before);
    const right = operandOf(frame, givenRight, "number", expression.right, before + Number(left === undefined));
    if (left === undefined || right === undefined) return failed;
    const marks = marksOf(givenLeft) | marksOf(givenRight);
    if (frame.errors.length > before) return mark(failed, marks);
    if (left instanceof Null) nullOperand(frame, expression, expression.left, givenLeft);
    else if (right instanceof Null) nullOperand(frame, expression, expression.right, givenRight);
    else {
      const result = left instanceof Num && right instanceof Num ? known(left, right) : unknown(left, right);
      if (result !== undefined) return mark(result, marks);
      frame.fail("operation-failed", "The result is not a number, or is out of range.", expression.range, [
        { range: expression.left.range, value: givenLeft },
        { range: expression.right.range, value: givenRight },
      ]);
    }
    return failed;
  };
}
