import { cached } from "@tfsim/core/cached.js";
import { typeOf, typesEqual } from "@tfsim/core/values/inspect.js";
import type { JsonObject } from "@tfsim/core/values/json.js";
import { isObject } from "@tfsim/core/values/json.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { bigInteger, FULL_PRECISION, Num, parseNumber, rounded } from "@tfsim/core/values/number.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import type { ObjectType, Type } from "@tfsim/core/values/type.js";
import {
  EPHEMERAL,
  Mapping,
  NULL,
  Null,
  SENSITIVE,
  Sequence,
  Unknown,
  type Unmarked,
  type Value,
} from "@tfsim/core/values/value.js";
import { type Codec, malformed, named } from "./codec.js";
import type { TypeTable } from "./type-table.js";

// A value is plain JSON wherever the type expected of it says the rest. Anywhere else it is boxed as
// `{"$": TYPE, "is": JSON}`, with `sensitive`, `ephemeral` and a number's `bits` beside, and no `is` when unknown.

const isPlainNumber = ({ value, precision, big }: Num): boolean =>
  precision === FULL_PRECISION && !big && Number.isFinite(value) && !Object.is(value, -0);

function needsBox(value: Value, expected: Type): boolean {
  if (typeof value !== "object") return false;
  if (value instanceof Num) return !isPlainNumber(value);
  if (value.kind === "marked" || value.kind === "unknown") return true;
  if (value instanceof Mapping && value.get("$") !== undefined) return true;
  return !typesEqual(typeOf(value), expected);
}

function typeWithin(type: Type, key: string | number): Type {
  if (typeof type === "string") return "dynamic";
  if (type.kind === "tuple") return type.elements[key as number] ?? malformed("a tuple no longer than its type");
  return type.kind === "object" ? (type.attributes.get(key as string) as Type) : type.element;
}

function encodeBare(value: Exclude<Unmarked, Unknown>, type: Type, types: TypeTable): string {
  if (value instanceof Null) return "null";
  if (value instanceof Num) return isPlainNumber(value) ? `${value}` : `"${value}","bits":${value.precision}`;
  if (value instanceof Sequence) {
    return `[${value.items.map((item, index) => encode(item, typeWithin(type, index), types)).join(",")}]`;
  }
  if (!(value instanceof Mapping)) return JSON.stringify(value);
  const members = value
    .entries()
    .map(([key, item]) => `${JSON.stringify(key)}:${encode(item, typeWithin(type, key), types)}`);
  return `{${members.join(",")}}`;
}

function encode(value: Value, expected: Type, types: TypeTable): string {
  const bare = unmark(value);
  return bare instanceof Unknown || needsBox(value, expected) ? boxed(value, types) : encodeBare(bare, expected, types);
}

export function boxed(value: Value, types: TypeTable): string {
  const bare = unmark(value);
  const type = typeOf(bare);
  const marks = marksOf(value);
  const opening = `{"$":${types.numberOf(type)}${marks & SENSITIVE ? ',"sensitive":true' : ""}${marks & EPHEMERAL ? ',"ephemeral":true' : ""}`;
  return bare instanceof Unknown ? `${opening}}` : `${opening},"is":${encodeBare(bare, type, types)}}`;
}

function decodeNumber({ is, bits }: JsonObject): Num {
  const number = typeof is === "string" ? parseNumber(is) : undefined;
  if (!number || typeof bits !== "number" || !Number.isInteger(bits) || bits < 1)
    return malformed("a number with its bits");
  if (!number.big) return new Num(number.value, bits);
  return bits > FULL_PRECISION && /^-?\d+$/.test(is as string)
    ? bigInteger(BigInt(is as string), bits)
    : rounded(number.big, bits);
}

const layoutOf = cached(({ attributes }: ObjectType) => ({
  keys: [...attributes.keys()],
  expected: [...attributes.values()],
}));

function decodeObject(json: JsonObject, type: ObjectType, types: TypeTable): Mapping {
  const { keys, expected } = layoutOf(type);
  const values = keys.map((key, index) => decode(json[key], expected[index] as Type, types));
  return new Mapping("object", keys, values, "dynamic");
}

function decodeBare(json: unknown, type: Type, types: TypeTable): Value {
  if (typeof json === "string" || typeof json === "boolean") return json;
  if (json === null) return type === "dynamic" ? NULL : new Null(type);
  if (Number.isSafeInteger(json)) return new Num(json as number, FULL_PRECISION);
  if (typeof type === "string") return malformed("a value of its type");
  if (type.kind === "object" && isObject(json)) return decodeObject(json, type, types);
  if (type.kind === "map" && isObject(json)) {
    const keys = Object.keys(json).sort(compareStrings);
    const values = keys.map((key) => decode(json[key], type.element, types));
    return new Mapping("map", keys, values, type.element);
  }
  if (type.kind === "object" || type.kind === "map" || !Array.isArray(json)) return malformed("a value of its type");
  const items = json.map((item, index) => decode(item, typeWithin(type, index), types));
  return new Sequence(type.kind, items, type.kind === "tuple" ? "dynamic" : type.element);
}

function decode(json: unknown, expected: Type, types: TypeTable): Value {
  if (!isObject(json) || json.$ === undefined) return decodeBare(json, expected, types);
  const type = types.typeAt(json.$);
  const { is, bits, sensitive, ephemeral } = json;
  const bare =
    is === undefined ? new Unknown(type) : bits === undefined ? decodeBare(is, type, types) : decodeNumber(json);
  return mark(bare, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0));
}

const box = named<Value>("box", {
  encode: (value, types) => encode(value, "dynamic", types),
  decode: (json, types) => decode(json, "dynamic", types),
  schema: {
    type: "object",
    required: ["$"],
    properties: {
      $: { type: "integer", description: "A type, defined under `types` on this line or an earlier one." },
      is: { description: "The value as JSON, with boxes inside it where needed. Left out when it is unknown." },
      bits: { type: "integer", description: "The precision of a number, which `is` then gives as decimal text." },
      sensitive: { const: true },
      ephemeral: { const: true },
    },
  },
});

export const valueCodec: Codec<Value> = {
  ...box,
  schema: { anyOf: [{ type: "string" }, { type: "boolean" }, { type: "integer" }, { type: "null" }, box.schema] },
};

export const mappingCodec: Codec<Mapping> = {
  ...box,
  decode(json, types) {
    const value = decode(json, "dynamic", types);
    return value instanceof Mapping ? value : malformed("an object value");
  },
};
