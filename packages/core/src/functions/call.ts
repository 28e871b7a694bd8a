import { InputError } from "../diagnostics.js";
import type { Host } from "../eval/scope.js";
import type { Expression } from "../syntax/ast.js";
import { ConversionError, convert } from "../values/convert.js";
import { deepMarks, holdsSensitive, mark, marksOf, unmark, unmarkDeep } from "../values/marks.js";
import { refined, unknownNotNull } from "../values/refine.js";
import { normalize } from "../values/strings.js";
import { type Marks, Null, UNKNOWN, Unknown, type Value } from "../values/value.js";
import { CallError, callFailed, invalidArgument, pastLimit } from "./call-error.js";
import type { FunctionDefinition } from "./definition.js";
import { limitCharacters } from "./size.js";

export function arityError({ parameters, rest }: FunctionDefinition, count: number): CallError | undefined {
  const missing = parameters[count];
  if (missing) return new CallError("not-enough-function-arguments", `the argument "${missing.name}" is missing`);
  if (rest || count === parameters.length) return undefined;
  const takes = `${parameters.length} argument${parameters.length === 1 ? "" : "s"}`;
  return new CallError("too-many-function-arguments", `the function takes ${takes}`, parameters.length);
}

/** Converts the arguments, settles whatever the function does not tolerate in them, and runs it. */
export function callFunction(
  definition: FunctionDefinition,
  given: readonly Value[],
  host: Host,
  written?: readonly Expression[],
): Value | CallError {
  const miscounted = arityError(definition, given.length);
  if (miscounted) return miscounted;
  const args = given.slice();
  let outerMarks: Marks = 0;
  let movedMarks: Marks = 0;
  let unknown = false;
  // The first argument that is null or untyped where it may not be decides the call, once all have converted.
  let decided: Unknown | CallError | undefined;

  for (let position = 0; position < args.length; position++) {
    const parameter = definition.parameters[position] ?? definition.rest;
    if (!parameter) break;
    let argument = args[position] as Value;
    if (parameter.type !== "dynamic" && parameter.type !== typeof argument) {
      const converted = convert(argument, parameter.type);
      if (converted instanceof ConversionError) return invalidArgument(position, converted.message);
      args[position] = argument = converted;
    }
    if (typeof argument !== "object") continue;
    const bare = unmark(argument);
    if (parameter.keepsMarks === "inner") {
      outerMarks |= marksOf(argument);
      args[position] = bare;
    } else if (parameter.keepsMarks === "none") {
      movedMarks |= deepMarks(argument);
      args[position] = unmarkDeep(argument);
    }
    if (bare instanceof Null && !parameter.allowsNull) decided ??= invalidArgument(position, "it must not be null");
    else if (bare instanceof Null || bare instanceof Unknown) {
      if (bare.type === "dynamic" && !parameter.allowsUntyped) decided ??= UNKNOWN;
      unknown ||= bare instanceof Unknown && !parameter.allowsUnknown;
    }
  }
  if (decided) return decided instanceof CallError ? decided : mark(decided, movedMarks);

  try {
    // As in Terraform, marks that the body would have seen to are lost when it does not run.
    if (unknown) return mark(unknownResult(definition, args), movedMarks);
    if (written) definition.checkSyntax?.(written, host);
    return mark(finished(definition, definition.body(args, host)), movedMarks | outerMarks);
  } catch (thrown) {
    return asCallError(thrown, given);
  }
}

function unknownResult({ returns, nullable }: FunctionDefinition, args: readonly Value[]): Unknown {
  const type = typeof returns === "function" ? returns(args) : returns;
  return nullable ? new Unknown(type) : unknownNotNull(type);
}

function finished({ nullable }: FunctionDefinition, result: Value): Value {
  if (typeof result === "string") {
    limitCharacters(result.length);
    return normalize(result);
  }
  if (nullable) return result;
  const bare = unmark(result);
  if (!(bare instanceof Unknown)) return result;
  return mark(refined(bare.type, { ...bare.refinement, notNull: true }), marksOf(result));
}

function asCallError(thrown: unknown, args: readonly Value[]): CallError {
  if (thrown instanceof RangeError) return pastLimit("an argument is too large, or nested too deeply");
  const error =
    thrown instanceof InputError
      ? (thrown.code === "outside-repository" ? pastLimit : callFailed)(thrown.message)
      : thrown;
  if (!(error instanceof CallError)) throw error;
  if (!args.some(holdsSensitive)) return error;
  return new CallError(
    error.label,
    "the cause is not shown, since an argument is sensitive",
    error.argument,
    error.isLimit,
  );
}
