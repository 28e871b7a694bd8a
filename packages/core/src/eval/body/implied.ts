import { cached } from "../../cached.js";
import { list, mapOf, object, set, tuple } from "../../values/build.js";
import type { BlockSchema, NestedBlockSchema, Nesting } from "../../values/schema.js";
import { isSingle } from "../../values/schema.js";
import { hasDynamic, type ObjectType, objectType, type Type } from "../../values/type.js";
import { type Mapping, Null, type Value } from "../../values/value.js";

/** The type of the object that a body of this schema decodes to. */
export const impliedType: (schema: BlockSchema) => ObjectType = cached((schema) =>
  objectType([
    ...Array.from(schema.attributes, ([name, { type }]) => [name, type] as const),
    ...Array.from(schema.blocks, ([name, nested]) => [name, blocksType(nested)] as const),
  ]),
);

/** What an empty body decodes to. Every object decoded with the schema shares its keys. */
export const emptyObject: (schema: BlockSchema) => Mapping = cached((schema) =>
  object([
    ...Array.from(schema.attributes, ([name, { type }]) => [name, new Null(type)] as const),
    ...Array.from(schema.blocks, ([name, nested]) => [name, blocksValue(nested, [], [])] as const),
  ]),
);

export function nest(nesting: Nesting, element: Type): Type {
  return isSingle(nesting) ? element : { kind: nesting, element };
}

/** Blocks that may differ in type make a tuple or an object, whose own type only the blocks decide. */
export function blocksType({ nesting, block }: NestedBlockSchema): Type {
  const varies = (nesting === "list" || nesting === "map") && !isUniform(block);
  return varies ? "dynamic" : nest(nesting, impliedType(block));
}

/** The value of all the blocks of one type. Only a map has `labels`: one for each object. */
export function blocksValue(nested: NestedBlockSchema, objects: readonly Mapping[], labels: readonly string[]): Value {
  const element = impliedType(nested.block);
  switch (nested.nesting) {
    case "single":
      return objects[0] ?? new Null(element);
    case "group":
      return objects[0] ?? emptyObject(nested.block);
    case "set":
      return set(objects, element);
    case "list":
      return isUniform(nested.block) ? list(objects, element) : tuple(objects);
    case "map": {
      const byLabel = object(objects.map((value, index) => [labels[index] as string, value] as const));
      return isUniform(nested.block) ? mapOf(byLabel.keys, byLabel.values, element) : byLabel;
    }
  }
}

/** Whether every block of this schema has the same type. */
const isUniform = cached((schema: BlockSchema): boolean => !hasDynamic(impliedType(schema)));
