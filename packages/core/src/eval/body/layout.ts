// How a schema's attributes and blocks may be written in a body.
import { cached } from "../../cached.js";
import type { Shape } from "../../syntax/shape.js";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "../../values/schema.js";
import { isCollectionType, objectType, type Type } from "../../values/type.js";
import { nest } from "./implied.js";

export interface BodyLayout {
  readonly shape: Shape;
  /** The schema's block types, and the attributes that may be written as blocks. */
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
}

export const layoutOf: (schema: BlockSchema) => BodyLayout = cached((schema) => {
  const attributes = new Map<string, { readonly required?: boolean }>(schema.attributes);
  const blocks = new Map(schema.blocks);
  for (const [name, { type }] of usesNestedAttributes(schema) ? [] : schema.attributes) {
    const nested = asBlocks(type);
    if (!nested) continue;
    blocks.set(name, nested);
    // Blocks may stand in for it, so only decoding can tell whether it is missing.
    attributes.set(name, {});
  }
  const labels = new Map(Array.from(blocks, ([name, { nesting }]) => [name, nesting === "map" ? ["key"] : []]));
  labels.set("dynamic", ["type"]);
  return { shape: { attributes, blocks: labels }, blocks };
});

/** Such a schema is too new for the allowance that lets a list or set of objects be written as blocks. */
function usesNestedAttributes({ attributes, blocks }: BlockSchema): boolean {
  return (
    [...attributes.values()].some(({ nested }) => nested) ||
    [...blocks.values()].some(({ block }) => usesNestedAttributes(block))
  );
}

function asBlocks(type: Type): NestedBlockSchema | undefined {
  if (!isCollectionType(type) || type.kind === "map") return undefined;
  const { element } = type;
  if (typeof element === "string" || element.kind !== "object") return undefined;
  const attributes = new Map(Array.from(element.attributes, ([name, type]) => [name, { type, optional: true }]));
  return { nesting: type.kind, block: { attributes, blocks: new Map() } };
}

/** What a written value is converted to. In a nested attribute, all that is not required may be left out. */
export function constraintOf({ type, nested }: AttributeSchema): Type {
  if (!nested) return type;
  const attributes = [...nested.attributes];
  const optional = new Set(attributes.filter(([, { required }]) => !required).map(([name]) => name));
  const types = attributes.map(([name, attribute]) => [name, constraintOf(attribute)] as const);
  return nest(nested.nesting, objectType(types, optional));
}
