import { list, map, object, set, tuple } from "@tfsim/core/values/build.js";
import { ConversionError, convert } from "@tfsim/core/values/convert.js";
import { describeType } from "@tfsim/core/values/inspect.js";
import { int } from "@tfsim/core/values/number.js";
import type { AttributeSchema } from "@tfsim/core/values/schema.js";
import { isCollectionType, kindOfType, type Type } from "@tfsim/core/values/type.js";
import { Mapping, NULL, Sequence, type Value } from "@tfsim/core/values/value.js";
import { Draws } from "@tfsim/providers/generic/draws.js";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
const TEXT_LENGTH = 8;

/** A mocked value that cannot be made to fit its attribute. */
export class Misfit extends Error {}

/** As Terraform's mocks: random text, zero, false, or empty. The same `place` gives the same value. */
export function generated(type: Type, place: string): Value {
  if (type === "string") return new Draws(0, 0, () => place).characters(ALPHABET, TEXT_LENGTH);
  if (typeof type === "string") return type === "number" ? int(0) : type === "bool" ? false : NULL;
  switch (type.kind) {
    case "object":
      return object(Array.from(type.attributes, ([name, inner]) => [name, generated(inner, `${place}.${name}`)]));
    case "tuple":
      return tuple(type.elements.map((inner, position) => generated(inner, `${place}.${position}`)));
    case "map":
      return map([], type.element);
    default:
      return (type.kind === "set" ? set : list)([], type.element);
  }
}

/** `given` in the attribute's type, with whatever its objects leave out generated and whatever they add dropped. */
function completed(given: Value, type: Type, place: string): Value {
  const misfit = (): Misfit => new Misfit(`it must be of type ${describeType(type)}`);
  if (typeof type !== "string" && type.kind === "object") {
    if (!(given instanceof Mapping)) throw misfit();
    const attribute = (name: string, inner: Type): Value => {
      const part = given.get(name);
      return part === undefined ? generated(inner, `${place}.${name}`) : completed(part, inner, `${place}.${name}`);
    };
    return object(Array.from(type.attributes, ([name, inner]) => [name, attribute(name, inner)]));
  }
  if (isCollectionType(type) && kindOfType(type.element) === "object") {
    const element = (item: Value, key: string | number): Value => completed(item, type.element, `${place}.${key}`);
    if (type.kind === "map" && given instanceof Mapping) {
      return map(
        given.entries().map(([key, item]) => [key, element(item, key)]),
        type.element,
      );
    }
    if (type.kind === "map" || !(given instanceof Sequence)) throw misfit();
    return (type.kind === "set" ? set : list)(given.items.map(element), type.element);
  }
  const value = convert(given, type);
  if (value instanceof ConversionError) throw misfit();
  return value;
}

/** Throws a `Misfit`. Terraform takes one object for a nested attribute, and leaves a collection of them empty. */
export function fitted(given: Value, { type, nested }: AttributeSchema, place: string): Value {
  if (!nested || !isCollectionType(type)) return completed(given, type, place);
  if (!(given instanceof Mapping)) throw new Misfit("it must be an object");
  return generated(type, place);
}
