import type { Expression, ObjectConstructor, ObjectItem, Tuple } from "../../syntax/ast.js";
import { object, tuple } from "../../values/build.js";
import { ConversionError, convert } from "../../values/convert.js";
import { isNull } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { compareStrings } from "../../values/strings.js";
import { Mapping, UNKNOWN, type Value } from "../../values/value.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";
import { withinLimits } from "./size-limits.js";

/** The keys, if all are written out and differ. */
function literalKeys(items: readonly ObjectItem[]): string[] | undefined {
  const keys = items.flatMap(({ key }) => (key.kind === "literal" && typeof key.value === "string" ? [key.value] : []));
  return new Set(keys).size === items.length ? keys : undefined;
}

function constantsOf(expressions: readonly Expression[]): Value[] | undefined {
  const values: Value[] = [];
  for (const expression of expressions) {
    const value = constantOf(expression);
    if (value === undefined) return undefined;
    values.push(value);
  }
  return values;
}

/** The value of an expression that is only literals and brackets. */
export function constantOf(expression: Expression): Value | undefined {
  if (expression.kind === "literal") return expression.value;
  if (expression.kind === "tuple") {
    const items = constantsOf(expression.items);
    return items && tuple(items);
  }
  if (expression.kind !== "object") return undefined;
  const values = constantsOf(expression.items.map(({ value }) => value));
  const keys = values && literalKeys(expression.items);
  return values && keys && object(keys.map((key, position) => [key, values[position] as Value] as const));
}

export function compileTuple({ items, range }: Tuple, compiler: Compiler): Run {
  const runs = items.map((item) => compiler.compile(item));
  return (frame) => withinLimits(tuple(runs.map((run) => run(frame))), range);
}

export function compileObject(expression: ObjectConstructor, compiler: Compiler): Run {
  const { items, range } = expression;
  const written = literalKeys(items);
  if (!written) return compileComputedKeys(expression, compiler);
  const keys = written.toSorted(compareStrings);
  const positions = new Map(keys.map((key, position) => [key, position]));
  const attributes = items.map(({ value }, index) => ({
    position: positions.get(written[index] as string) as number,
    run: compiler.compile(value),
  }));
  return (frame) => {
    const values = new Array<Value>(keys.length);
    for (const { position, run } of attributes) values[position] = run(frame);
    return withinLimits(new Mapping("object", keys, values, "dynamic"), range);
  };
}

function compileComputedKeys({ items, range }: ObjectConstructor, compiler: Compiler): Run {
  const compiled = items.map(({ key, value }) => ({
    key,
    runKey: compileKey(key, compiler),
    runValue: compiler.compile(value),
  }));
  return (frame) => {
    const attributes = new Map<string, Value>();
    let marks = 0;
    let known = true;
    for (const { key, runKey, runValue } of compiled) {
      const before = frame.errors.length;
      const given = runKey(frame);
      const keyFailed = frame.errors.length > before;
      const value = runValue(frame);
      const name = keyFailed ? undefined : attributeName(frame, given, key);
      marks |= marksOf(given);
      if (name === undefined) known = false;
      else if (key.kind === "group" && key.json !== undefined && attributes.has(name)) {
        frame.reject("duplicate-object-attribute", "In JSON, an object may not repeat a name.", key.range, given);
      } else attributes.set(name, value);
    }
    return known ? mark(withinLimits(object(attributes), range), marks) : UNKNOWN;
  };
}

function compileKey(key: Expression, compiler: Compiler): Run {
  const run = compiler.compile(key);
  if (key.kind !== "traversal") return run;
  const detail = "Put this key in parentheses if it is a reference, or in quotes if it is text.";
  return (frame) => frame.fail("ambiguous-attribute-key", detail, key.range);
}

/** Nothing if the key is unknown or wrong. */
function attributeName(frame: Frame, given: Value, { range }: Expression): string | undefined {
  const name = convert(unmark(given), "string");
  if (isNull(given)) frame.reject("null-value-as-key", "An object's key cannot be null.", range, given);
  else if (name instanceof ConversionError) {
    frame.reject("incorrect-key-type", `This cannot be a key: ${name.message}.`, range, given);
  }
  return typeof name === "string" ? name : undefined;
}
