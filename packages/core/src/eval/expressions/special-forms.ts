import type { Diagnostic } from "../../diagnostics.js";
import type { Call } from "../../syntax/ast.js";
import { applyConstraint, readTypeConstraint, type TypeConstraint } from "../../values/constraint.js";
import { ConversionError, type Converted, convert } from "../../values/convert.js";
import { isKnown, isWhollyKnown } from "../../values/inspect.js";
import { deepMarks, mark, unmarkDeep } from "../../values/marks.js";
import { settleType } from "../../values/settle-type.js";
import { UNKNOWN, Unknown, type Value } from "../../values/value.js";
import type { Frame, Run } from "./frame.js";

// These functions take expressions, where all the others take values.

export interface Argument {
  readonly run: Run;
  /** The traversals written in it. */
  readonly reads: readonly Run[];
}

export type SpecialForm = (args: readonly Argument[], frame: Frame) => Value;

/** Before 1.6, anything unknown that an argument names stopped the attempt, even in a branch not taken. */
function tooCautious({ reads }: Argument, frame: Frame): boolean {
  if (!frame.scope?.host.cautiousTry) return false;
  return reads.some((read) => {
    const before = frame.errors.length;
    const value = read(frame);
    return !frame.discardFrom(before) && !isWhollyKnown(value);
  });
}

function wrongCount(count: number, wanted: number, { name, range }: Call, frame: Frame): Value {
  const label = count < wanted ? "not-enough-function-arguments" : "too-many-function-arguments";
  return frame.fail(label, `${name} takes ${wanted === 1 ? "one argument" : "two arguments"}.`, range);
}

export function tryForm({ range }: Call): SpecialForm {
  return (args, frame) => {
    const { errors } = frame;
    const start = errors.length;
    for (const argument of args) {
      const before = errors.length;
      const value = tooCautious(argument, frame) ? UNKNOWN : argument.run(frame);
      if (errors.length > before) continue;
      frame.discardFrom(start);
      // What is unknown now might fail once it is known, and then a later argument would be the result.
      return isWhollyKnown(value) ? value : UNKNOWN;
    }
    const causes = errors.splice(start);
    const last = causes.at(-1);
    const detail = last
      ? `Every argument of try failed. The last: ${last.summary}: ${last.detail}`
      : "try needs an argument.";
    return frame.fail(
      "error-in-function-call",
      detail,
      range,
      last?.culprits,
      causes.some(({ isLimit }) => isLimit),
    );
  };
}

const UNDECIDED = new Unknown("bool");

export function canForm(call: Call): SpecialForm {
  return (args, frame) => {
    const [argument] = args;
    if (!argument || args.length > 1) return wrongCount(args.length, 1, call, frame);
    if (tooCautious(argument, frame)) return UNDECIDED;
    const before = frame.errors.length;
    const value = argument.run(frame);
    return !frame.discardFrom(before) && (isWhollyKnown(value) || UNDECIDED);
  };
}

/** Unlike a variable's value, the argument must also convert before any defaults are filled in. */
function convertArgument(value: Value, constraint: TypeConstraint): Converted {
  if (!isKnown(value)) return new Unknown(settleType(constraint.type));
  const plain = convert(value, constraint.type);
  return plain instanceof ConversionError || !constraint.defaults ? plain : applyConstraint(value, constraint);
}

export function convertForm(call: Call): SpecialForm {
  const [subject, written] = call.args;
  const typeErrors: Diagnostic[] = [];
  const constraint: TypeConstraint | undefined = written && readTypeConstraint(written, typeErrors);
  return (args, frame) => {
    const [argument] = args;
    if (!argument || !subject || !constraint || args.length !== 2) return wrongCount(args.length, 2, call, frame);
    const before = frame.errors.length;
    const value = argument.run(frame);
    frame.errors.push(...typeErrors);
    if (frame.errors.length > before) return UNKNOWN;
    const converted = convertArgument(value, constraint);
    if (!(converted instanceof ConversionError)) return mark(unmarkDeep(converted), deepMarks(value));
    return frame.reject(
      "invalid-function-argument",
      `This does not convert: ${converted.message}.`,
      subject.range,
      value,
    );
  };
}
