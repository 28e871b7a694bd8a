import { ifUsable } from "@tfsim/core/diagnostics.js";
import { list, map, object, set, tuple } from "@tfsim/core/values/build.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain, isObject, typeFromJson, typeToJson } from "@tfsim/core/values/json.js";
import { Num } from "@tfsim/core/values/number.js";
import { normalize } from "@tfsim/core/values/strings.js";
import { hasDynamic, type Type } from "@tfsim/core/values/type.js";
import { Mapping, Null, Sequence, type Unmarked, type Value } from "@tfsim/core/values/value.js";

// Terraform's JSON for a value follows the type that a schema gives it. Where that is `dynamic`, the value brings its
// own: `{"value": …, "type": …}`.

function typeIn(json: unknown): Type | undefined {
  return isObject(json) && "value" in json ? ifUsable(() => typeFromJson(json.type)) : undefined;
}

/** Reads a value that brings its own type, as an output does. */
export function readTyped(json: unknown): Value {
  return isObject(json) ? readStateValue(json.value, typeIn(json) ?? "dynamic") : fromPlain(json);
}

/** What does not fit its type is kept as plain data: the type may have been inferred, or be another version's. */
export function readStateValue(json: unknown, type: Type): Value {
  if (json === null || json === undefined) return new Null(type);
  if (type === "dynamic" && typeIn(json) && Object.keys(json).length === 2) return readTyped(json);
  if (typeof type === "string") return fromPlain(json);
  if (Array.isArray(json)) {
    if (type.kind === "tuple")
      return tuple(json.map((item, index) => readStateValue(item, type.elements[index] ?? "dynamic")));
    if (type.kind !== "list" && type.kind !== "set") return fromPlain(json);
    const items = json.map((item) => readStateValue(item, type.element));
    if (hasDynamic(type.element) && items.length > 0) return tuple(items);
    return (type.kind === "list" ? list : set)(items, type.element);
  }
  if (!isObject(json) || json instanceof Num) return fromPlain(json);
  if (type.kind === "object") {
    const member = (name: string): unknown => (Object.hasOwn(json, name) ? json[name] : null);
    return object([...type.attributes].map(([name, inner]) => [name, readStateValue(member(name), inner)] as const));
  }
  if (type.kind !== "map") return fromPlain(json);
  const entries = Object.entries(json).map(
    ([key, item]) => [normalize(key), readStateValue(item, type.element)] as const,
  );
  return hasDynamic(type.element) && entries.length > 0 ? object(entries) : map(entries, type.element);
}

/** The members of a value that brings its own type. */
export function withType(value: Unmarked): { value: Value; type: Value } {
  return { value, type: fromPlain(typeToJson(typeOf(value))) };
}

/** A value with no marks, in the shape that a state file holds under this type. Attributes that it lacks are dropped. */
export function writeStateValue(value: Unmarked, type: Type): Value {
  if (value instanceof Null) return value;
  if (type === "dynamic") return object(withType(value));
  if (typeof type === "string") return value;
  const within = (item: Value, inner: Type | undefined): Value =>
    inner ? writeStateValue(item as Unmarked, inner) : item;
  if (value instanceof Sequence && type.kind !== "object") {
    return tuple(
      value.items.map((item, index) => within(item, type.kind === "tuple" ? type.elements[index] : type.element)),
    );
  }
  if (!(value instanceof Mapping) || type.kind === "tuple") return value;
  const typeAt = (key: string): Type | undefined => (type.kind === "object" ? type.attributes.get(key) : type.element);
  return object(
    value
      .entries()
      .filter(([key]) => typeAt(key))
      .map(([key, item]) => [key, within(item, typeAt(key))] as const),
  );
}
