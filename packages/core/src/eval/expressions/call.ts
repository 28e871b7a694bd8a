import { arityError, callFunction } from "../../functions/call.js";
import { CallError, invalidArgument } from "../../functions/call-error.js";
import type { FunctionDefinition } from "../../functions/definition.js";
import { functionCalled } from "../../functions/registry.js";
import type { Call, Expression } from "../../syntax/ast.js";
import { ConversionError, convert } from "../../values/convert.js";
import { isNull, typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { kindOfType } from "../../values/type.js";
import { Sequence, UNKNOWN, type Value } from "../../values/value.js";
import type { Dialect, Host } from "../scope.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";
import { withinLimits } from "./size-limits.js";
import { type Argument, canForm, convertForm, tryForm } from "./special-forms.js";
import { unknownFunction } from "./unknown-function.js";

type Invoke = (args: readonly Argument[], frame: Frame, host: Host) => Value;

/** These depend on chance or on the clock. A template may call the first four. */
const IMPURE = ["uuid", "bcrypt", "timestamp", "plantimestamp", "templatefile", "templatestring"];

export function compileCall(call: Call, compiler: Compiler): Run {
  const name = call.name.replace(/^core::/, "");
  const args = call.args.map((argument) => compiler.compileWithReads(argument));
  const isProviders = name.startsWith("provider::");
  if (isProviders) compiler.providerCalls.push(call);
  if (IMPURE.includes(name)) compiler.impureCalls++;
  if (name.startsWith("file")) compiler.readsFiles = true;
  let dialect: Dialect | undefined;
  let provided: Host["providerFunctions"];
  let invoke: Invoke | undefined;
  return (frame) => {
    const host = frame.scope?.host;
    if (!host)
      return frame.fail("function-calls-not-allowed", "Only a constant value can be written here.", call.range);
    if (dialect !== host.dialect || (isProviders && provided !== host.providerFunctions)) {
      [dialect, provided] = [host.dialect, host.providerFunctions];
      invoke = invokerOf(call, name, host);
    }
    if (!invoke) {
      frame.errors.push(unknownFunction(call, host.dialect));
      return UNKNOWN;
    }
    const given = call.expand ? expanded(args, call.args.at(-1) as Expression, frame) : args;
    return given ? invoke(given, frame, host) : UNKNOWN;
  };
}

function invokerOf(call: Call, name: string, maker: Host): Invoke | undefined {
  if (name === "try") return tryForm(call);
  if (name === "can") return canForm(call);
  if (name === "convert" && maker.dialect === "terraform") return convertForm(call);
  const definition = functionCalled(call, maker);
  if (!definition) return undefined;
  return (args, frame, host) => {
    const wrongCount = arityError(definition, args.length);
    if (wrongCount) return frame.fail(wrongCount.label, wrongCount.detail, call.range);
    const before = frame.errors.length;
    const values = args.map(({ run }) => run(frame));
    if (frame.errors.length > before) {
      reportUnsuitable(definition, call, values, frame);
      frame.orderByArgument(before, call.args);
      return UNKNOWN;
    }
    const result = callFunction(definition, values, host, call.args);
    if (result instanceof CallError) return frame.guess(call.range, values) ?? report(result, call, values, frame);
    return withinLimits(result, call.range);
  };
}

/** When one argument has failed, the others can still be of the wrong type. */
function reportUnsuitable(
  { parameters, rest }: FunctionDefinition,
  call: Call,
  values: readonly Value[],
  frame: Frame,
): void {
  for (const [position, value] of values.entries()) {
    const converted = convert(value, (parameters[position] ?? rest)?.type ?? "dynamic");
    if (converted instanceof ConversionError) report(invalidArgument(position, converted.message), call, values, frame);
  }
}

/** Blames the argument that the function names, or else all that are not written out. */
function report(
  { label, detail, argument, isLimit, cause }: CallError,
  call: Call,
  values: readonly Value[],
  frame: Frame,
): Value {
  const blamed = argument === undefined ? undefined : (call.args[argument] ?? call.args.at(-1));
  const value = argument === undefined ? undefined : values[argument];
  if (blamed && value !== undefined) return frame.reject(label, detail, blamed.range, value);
  const written = call.expand ? call.args.slice(0, -1) : call.args;
  const culprits = written.flatMap(({ kind, range }, position) =>
    (cause === undefined ? kind !== "literal" : position === cause)
      ? [{ range, value: values[position] as Value }]
      : [],
  );
  return frame.fail(label, detail, call.range, culprits, isLimit);
}

/** The arguments with the last spread out. Nothing if it is unknown or wrong. */
function expanded(args: readonly Argument[], { range }: Expression, frame: Frame): Argument[] | undefined {
  const before = frame.errors.length;
  const last = (args.at(-1) as Argument).run(frame);
  if (frame.errors.length > before) return undefined;
  const sequence = unmark(last);
  if (sequence instanceof Sequence) {
    const spread = sequence.items.map((item): Argument => ({ run: () => mark(item, marksOf(last)), reads: [] }));
    return [...args.slice(0, -1), ...spread];
  }
  if (isNull(last) || !["list", "set", "tuple", "dynamic"].includes(kindOfType(typeOf(last)))) {
    const detail = "What comes before ... must be a list, a set or a tuple, and not null.";
    frame.reject("invalid-expanding-argument-value", detail, range, last);
  }
  return undefined;
}
