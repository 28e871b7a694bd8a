import { type Diagnostic, diagnose } from "../diagnostics.js";
import { evaluateConstant } from "../eval/constant.js";
import type { Call, Expression } from "../syntax/ast.js";
import { asCall, asKeyword, asList, asMap } from "../syntax/static.js";
import { ConversionError, type Converted, convert } from "./convert.js";
import { applyDefaults, type Defaults } from "./defaults.js";
import { objectType, type Type, tupleType } from "./type.js";
import type { Value } from "./value.js";

/** What `type = …` says: a type, in which `dynamic` is `any`, and the defaults of its optional attributes. */
export interface TypeConstraint {
  readonly type: Type;
  readonly defaults?: Defaults;
}

/** Fills in defaults, then converts. */
export function applyConstraint(value: Value, { type, defaults }: TypeConstraint): Converted {
  return convert(applyDefaults(value, defaults), type);
}

const ANY: TypeConstraint = { type: "dynamic" };
const CONSTRUCTORS = new Set(["list", "set", "map", "tuple", "object"]);

function reject({ range }: Expression, detail: string, diagnostics: Diagnostic[]): TypeConstraint {
  diagnostics.push(diagnose("invalid-type-specification", detail, range));
  return ANY;
}

/** A part that is wrong adds an error and stands as `any`. */
export function readTypeConstraint(expression: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  const keyword = asKeyword(expression);
  if (keyword === "any") return ANY;
  if (keyword === "string" || keyword === "number" || keyword === "bool") return { type: keyword };
  if (keyword !== undefined) {
    const detail = CONSTRUCTORS.has(keyword) ? `${keyword} needs an argument.` : `There is no type "${keyword}".`;
    return reject(expression, detail, diagnostics);
  }
  const call = asCall(expression);
  if (call) return readConstructor(call, diagnostics);
  return reject(expression, "A type is a keyword, such as string, or a call, such as list(string).", diagnostics);
}

function readConstructor(call: Call, diagnostics: Diagnostic[]): TypeConstraint {
  const { name, args } = call;
  if (name === "optional") return reject(call, "optional() is only for the attributes of an object.", diagnostics);
  if (!CONSTRUCTORS.has(name)) return reject(call, `"${name}" does not build a type.`, diagnostics);
  const [argument] = args;
  if (!argument || args.length > 1) return reject(call, `${name}() takes one argument.`, diagnostics);
  if (name === "list" || name === "set" || name === "map") {
    const { type, defaults } = readTypeConstraint(argument, diagnostics);
    return { type: { kind: name, element: type }, defaults: defaults && { element: defaults } };
  }
  return name === "tuple" ? readTuple(argument, diagnostics) : readObject(argument, diagnostics);
}

function readTuple(argument: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  const elements = asList(argument)?.map((item) => readTypeConstraint(item, diagnostics));
  if (!elements) return reject(argument, "tuple() takes a list of types.", diagnostics);
  const children = new Map(elements.flatMap(({ defaults }, position) => (defaults ? [[position, defaults]] : [])));
  return { type: tupleType(elements.map(({ type }) => type)), defaults: children.size > 0 ? { children } : undefined };
}

function readObject(argument: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  const items = asMap(argument);
  if (!items) return reject(argument, "object() takes a map from attribute names to types.", diagnostics);
  const attributes = new Map<string, Type>();
  const optional = new Set<string>();
  const values = new Map<string, Value>();
  const children = new Map<string, Defaults>();
  for (const { key, value } of items) {
    const name = asKeyword(key);
    if (name === undefined || attributes.has(name)) {
      reject(
        key,
        name ? `The attribute "${name}" is given twice.` : "An attribute's name is a bare word.",
        diagnostics,
      );
      continue;
    }
    const call = asCall(value);
    const modifier = call?.name === "optional" ? call : undefined;
    const [written, fallback, extra] = modifier ? modifier.args : [value];
    if (!written || extra) {
      reject(value, "optional() takes a type, and perhaps a default.", diagnostics);
      continue;
    }
    const { type, defaults } = readTypeConstraint(written, diagnostics);
    attributes.set(name, type);
    if (modifier) optional.add(name);
    if (defaults) children.set(name, defaults);
    const defaultValue = fallback && readDefault(fallback, type, diagnostics);
    if (defaultValue !== undefined) values.set(name, defaultValue);
  }
  const defaults = values.size + children.size > 0 ? { values, children } : undefined;
  return { type: objectType(attributes, optional), defaults };
}

function readDefault(expression: Expression, type: Type, diagnostics: Diagnostic[]): Value | undefined {
  const value = convert(evaluateConstant(expression, diagnostics), type);
  if (!(value instanceof ConversionError)) return value;
  diagnostics.push(
    diagnose(
      "invalid-default-value-for-optional-attribute",
      `The default does not fit the attribute's type: ${value.message}.`,
      expression.range,
    ),
  );
  return undefined;
}
