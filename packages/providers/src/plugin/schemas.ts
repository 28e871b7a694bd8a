import { typeToJson } from "@tfsim/core/values/json.js";
import type { AttributeSchema, BlockSchema, Nesting } from "@tfsim/core/values/schema.js";
import type { AttributeJson, BlockJson, ByName, FunctionJson, ParameterJson } from "../knowledge/model.js";
import type { WireAttribute, WireBlock, WireFunction, WireParameter } from "./messages.js";

/** The protocol numbers them from 1. */
const NESTINGS: readonly Nesting[] = ["single", "list", "set", "map", "group"];
const nestingOf = (number: number): Nesting => NESTINGS[number - 1] ?? "single";
const numberOf = (nesting: Nesting): number => NESTINGS.indexOf(nesting) + 1;

const text = new TextDecoder();

/** Nothing for an empty list, so that the key is left out of JSON. */
function byName<T extends { readonly name: string }, U>(items: readonly T[], describe: (item: T) => U) {
  const described: ByName<U> = Object.fromEntries(items.map((item) => [item.name, describe(item)]));
  return items.length > 0 ? described : undefined;
}

function attributeFromWire({ type, nested, ...flags }: WireAttribute): AttributeJson {
  return {
    type: nested ? undefined : JSON.parse(text.decode(type)),
    nested_type: nested && {
      nesting_mode: nestingOf(nested.nesting),
      attributes: byName(nested.attributes, attributeFromWire),
    },
    required: flags.required || undefined,
    optional: flags.optional || undefined,
    computed: flags.computed || undefined,
    sensitive: flags.sensitive || undefined,
    write_only: flags.writeOnly || undefined,
  };
}

/** A provider's schema, in the form that a model holds it. */
export function blockFromWire(wire: WireBlock | undefined): BlockJson {
  return {
    attributes: byName(wire?.attributes ?? [], attributeFromWire),
    block_types: byName(wire?.blocks ?? [], ({ block, nesting, minItems, maxItems }) => ({
      nesting_mode: nestingOf(nesting),
      block: blockFromWire(block),
      min_items: minItems || undefined,
      max_items: maxItems || undefined,
    })),
  };
}

const parameterFromWire = ({ name, type, nullable }: WireParameter): ParameterJson => ({
  name,
  type: JSON.parse(text.decode(type)),
  is_nullable: nullable || undefined,
});

export const functionFromWire = ({ parameters, variadic, result }: WireFunction): FunctionJson => ({
  parameters: parameters.map(parameterFromWire),
  variadic_parameter: variadic && parameterFromWire(variadic),
  return_type: JSON.parse(text.decode(result.type)),
});

function attributesToWire(attributes: ReadonlyMap<string, AttributeSchema>): WireAttribute[] {
  return [...attributes].map(([name, { type, nested, ...flags }]) => ({
    name,
    ...flags,
    ...(nested
      ? { nested: { nesting: numberOf(nested.nesting), attributes: attributesToWire(nested.attributes) } }
      : { type: Buffer.from(JSON.stringify(typeToJson(type))) }),
  }));
}

/** Only protocol 6 carries nested attributes. */
export function blockToWire({ attributes, blocks }: BlockSchema): WireBlock {
  return {
    attributes: attributesToWire(attributes),
    blocks: [...blocks].map(([name, { block, nesting, minItems, maxItems }]) => ({
      name,
      block: blockToWire(block),
      nesting: numberOf(nesting),
      minItems,
      maxItems,
    })),
  };
}
