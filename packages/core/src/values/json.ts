import { InputError } from "../diagnostics.js";
import { object, tuple } from "./build.js";
import { float, Num, parseNumber } from "./number.js";
import { normalize } from "./strings.js";
import { objectType, type Type, tupleType } from "./type.js";
import { Mapping, Marked, NULL, Null, Sequence, Unknown, type Value } from "./value.js";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Parsed, and not yet checked. */
export type JsonObject = Record<string, unknown>;

export function isObject(json: unknown): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** As in Terraform's own JSON: `"string"`, `["list", "number"]`, `["object", {"a": "bool"}, ["a"]]`. */
export function typeToJson(type: Type): Json {
  if (typeof type === "string") return type;
  if (type.kind === "tuple") return ["tuple", type.elements.map(typeToJson)];
  if (type.kind !== "object") return [type.kind, typeToJson(type.element)];
  const attributes = Object.fromEntries(Array.from(type.attributes, ([name, inner]) => [name, typeToJson(inner)]));
  return type.optional ? ["object", attributes, [...type.optional]] : ["object", attributes];
}

/** Throws an `InputError` for what is not a type. */
export function typeFromJson(json: unknown): Type {
  if (json === "string" || json === "number" || json === "bool" || json === "dynamic") return json;
  const [kind, inner, optional]: unknown[] = Array.isArray(json) ? json : [];
  if (kind === "list" || kind === "set" || kind === "map") return { kind, element: typeFromJson(inner) };
  if (kind === "tuple" && Array.isArray(inner)) return tupleType(inner.map(typeFromJson));
  if (kind === "object" && typeof inner === "object" && inner !== null) {
    const attributes = Object.entries(inner).map(([name, type]): [string, Type] => [name, typeFromJson(type)]);
    return objectType(attributes, Array.isArray(optional) ? new Set(optional.map(String)) : undefined);
  }
  throw new InputError(`${String(JSON.stringify(json)).slice(0, 80)} is not a Terraform type`);
}

/** Without types or marks. Unknown values become null, and numbers the nearest that JavaScript has. */
export function toPlain(value: Mapping): { readonly [key: string]: Json };
export function toPlain(value: Value): Json;
export function toPlain(value: Value): Json {
  if (typeof value !== "object") return value;
  if (value instanceof Num) return value.value;
  if (value instanceof Marked) return toPlain(value.value);
  if (value instanceof Sequence) return value.items.map(toPlain);
  if (value instanceof Mapping) return Object.fromEntries(value.entries().map(([key, inner]) => [key, toPlain(inner)]));
  return null;
}

/** As `JSON.stringify(toPlain(value))`, but with every digit of each number. */
export function toJsonText(value: Value): string {
  if (typeof value !== "object") return JSON.stringify(value);
  // A plan keeps no sign on zero.
  if (value instanceof Num) return value.isFinite ? (value.sign === 0 ? "0" : value.toString()) : "null";
  if (value instanceof Marked) return toJsonText(value.value);
  if (value instanceof Sequence) return `[${value.items.map(toJsonText).join(",")}]`;
  if (!(value instanceof Mapping)) return "null";
  const members = value.entries().map(([key, inner]) => `${JSON.stringify(key)}:${toJsonText(inner)}`);
  return `{${members.join(",")}}`;
}

const VALUE_CLASSES = [Num, Null, Unknown, Sequence, Mapping, Marked];

/** Arrays become tuples and objects become objects, as in `jsondecode`. A `Value` anywhere inside stays as it is. */
export function fromPlain(plain: unknown): Value {
  if (typeof plain === "string") return normalize(plain);
  if (typeof plain === "boolean") return plain;
  if (typeof plain === "number" || typeof plain === "bigint") {
    return parseNumber(String(plain)) ?? (Number.isNaN(plain) ? NULL : float(Number(plain)));
  }
  if (typeof plain !== "object" || plain === null) return NULL;
  if (Array.isArray(plain)) return tuple(plain.map(fromPlain));
  if (VALUE_CLASSES.some((valueClass) => plain instanceof valueClass)) return plain as Value;
  return object(Object.entries(plain).map(([key, inner]): [string, Value] => [normalize(key), fromPlain(inner)]));
}
