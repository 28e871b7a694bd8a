import { list, map, object, set, tuple } from "@tfsim/core/values/build.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { typeFromJson, typeToJson } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { bigInteger, float, int, type Num, parseNumber } from "@tfsim/core/values/number.js";
import { normalize } from "@tfsim/core/values/strings.js";
import type { Type } from "@tfsim/core/values/type.js";
import { hasDynamic } from "@tfsim/core/values/type.js";
import { Null, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Packed } from "./messages.js";
import { isList, isObject, isUnknown, PLAIN_UNKNOWN, type Plain, packPlain, unpackPlain } from "./msgpack.js";

// Both sides know a value's type from the schema. Where that says `dynamic`, the value travels with its own type.

function typeWithin(type: Type, step: string | number): Type {
  if (typeof type === "string") return "dynamic";
  if (type.kind === "tuple") return type.elements[Number(step)] ?? "dynamic";
  return type.kind === "object" ? (type.attributes.get(String(step)) ?? "dynamic") : type.element;
}

function numberToWire(number: Num): Plain {
  if (!number.big) return number.value;
  return number.precision === 53 ? number.value : number.toString();
}

function toWire(marked: Value, type: Type): Plain {
  const value = unmark(marked);
  if (type === "dynamic") {
    const own = typeOf(value);
    if (own !== "dynamic") return [Buffer.from(JSON.stringify(typeToJson(own))), toWire(value, own)];
  }
  if (typeof value !== "object") return value;
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return PLAIN_UNKNOWN;
    case "number":
      return numberToWire(value);
    case "map":
    case "object":
      return Object.fromEntries([...value.entries()].map(([key, item]) => [key, toWire(item, typeWithin(type, key))]));
    default:
      return value.items.map((item, position) => toWire(item, typeWithin(type, position)));
  }
}

function numberFromWire(plain: Plain): Num | undefined {
  if (typeof plain === "number") return Number.isSafeInteger(plain) ? int(plain) : float(plain);
  if (typeof plain === "bigint") return bigInteger(plain);
  return typeof plain === "string" ? parseNumber(plain) : undefined;
}

/** Elements that brought their own type say what a collection of `dynamic` holds. */
const declared = (element: Type): Type | undefined => (hasDynamic(element) ? undefined : element);

function knownFromWire(plain: Plain, type: Type): Value | undefined {
  if (type === "string") return typeof plain === "string" ? normalize(plain) : undefined;
  if (type === "bool") return typeof plain === "boolean" ? plain : undefined;
  if (type === "number") return numberFromWire(plain);
  if (type === "dynamic") {
    const [own, value = null] = isList(plain) ? plain : [];
    return own instanceof Uint8Array
      ? fromWire(value, typeFromJson(JSON.parse(Buffer.from(own).toString())))
      : undefined;
  }
  if (type.kind === "map" || type.kind === "object") {
    if (!isObject(plain)) return undefined;
    const entries = Object.entries(plain).map(([key, item]) => [key, fromWire(item, typeWithin(type, key))] as const);
    if (type.kind === "object") return object(entries);
    return map(entries, entries.length > 0 ? declared(type.element) : type.element);
  }
  if (!isList(plain)) return undefined;
  const items = plain.map((item, position) => fromWire(item, typeWithin(type, position)));
  if (type.kind === "tuple") return tuple(items);
  return (type.kind === "set" ? set : list)(items, items.length > 0 ? declared(type.element) : type.element);
}

function fromWire(plain: Plain, type: Type): Value {
  if (plain === null) return new Null(type);
  if (isUnknown(plain)) return new Unknown(type);
  const value = knownFromWire(plain, type);
  if (value === undefined) throw new TypeError("a value of the plugin protocol does not have its schema's type");
  return value;
}

/** Marks, and what is certain about an unknown value, are left behind. */
export const packValue = (value: Value, type: Type): Packed => packPlain(toWire(value, type));

export const unpackValue = (packed: Packed | undefined, type: Type): Value => fromWire(unpackPlain(packed), type);
