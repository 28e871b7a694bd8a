import { nest } from "@tfsim/core/eval/body/implied.js";
import { typeFromJson } from "@tfsim/core/values/json.js";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "@tfsim/core/values/schema.js";
import { objectType } from "@tfsim/core/values/type.js";
import type { AttributeJson, BlockJson, ByName, NestedBlockJson } from "../model.js";

const converted = <A, B>(entries: ByName<A> | undefined, convert: (entry: A) => B): Map<string, B> =>
  new Map(Object.entries(entries ?? {}).map(([name, entry]) => [name, convert(entry)]));

function attributeSchemaOf(json: AttributeJson): AttributeSchema {
  const { required, computed, sensitive, write_only: writeOnly, nested_type: nestedType } = json;
  const flags = { required, optional: json.optional ?? !(required || computed), computed, sensitive, writeOnly };
  if (!nestedType) return { type: typeFromJson(json.type ?? "dynamic"), ...flags };
  const nesting = nestedType.nesting_mode;
  const attributes = converted(nestedType.attributes, attributeSchemaOf);
  const element = objectType([...attributes].map(([name, { type }]) => [name, type]));
  return { type: nest(nesting, element), nested: { nesting, attributes }, ...flags };
}

function nestedBlockSchemaOf(json: NestedBlockJson): NestedBlockSchema {
  const { nesting_mode: nesting, min_items: minItems, max_items: maxItems } = json;
  return { nesting, block: blockSchemaOf(json.block), minItems, maxItems };
}

export function blockSchemaOf(json: BlockJson): BlockSchema {
  return {
    attributes: converted(json.attributes, attributeSchemaOf),
    blocks: converted(json.block_types, nestedBlockSchemaOf),
  };
}
