import type { Json } from "@tfsim/core/values/json.js";
import * as z from "zod/mini";
import type { AttributeJson, BlockJson } from "../model.js";

export const byName = <T>(entry: z.ZodMiniType<T>): z.ZodMiniType<Record<string, T>> => z.record(z.string(), entry);

export const flag = z.optional(z.boolean());

const nesting = z.enum(["single", "group", "list", "set", "map"]);

const type: z.ZodMiniType<Json> = z.lazy(() =>
  z.union([
    z.enum(["string", "number", "bool", "dynamic"]),
    z.tuple([z.enum(["list", "set", "map"]), type]),
    z.tuple([z.literal("tuple"), z.array(type)]),
    z.tuple([z.literal("object"), byName(type), z.optional(z.array(z.string()))]) as z.ZodMiniType<Json>,
  ]),
);

/** What Terraform writes for people to read. */
const documentation = {
  description: z.optional(z.string()),
  description_kind: z.optional(z.string()),
  deprecated: flag,
  deprecation_message: z.optional(z.string()),
};

/** A block of a provider's schema. Terraform may add keys to those that it writes, but in a model one is a slip. */
export function blockShape(unknownKeys: "allowed" | "refused"): z.ZodMiniType<BlockJson> {
  const object = unknownKeys === "allowed" ? z.object : z.strictObject;
  const attributes = z.optional(byName(z.lazy(() => attribute)));
  const sizes = { min_items: z.optional(z.int()), max_items: z.optional(z.int()) };
  const attribute: z.ZodMiniType<AttributeJson> = object({
    type: z.optional(type),
    nested_type: z.optional(object({ nesting_mode: nesting, attributes, ...sizes })),
    required: flag,
    optional: flag,
    computed: flag,
    sensitive: flag,
    write_only: flag,
    ...documentation,
  });
  const block: z.ZodMiniType<BlockJson> = object({
    attributes,
    block_types: z.optional(byName(object({ nesting_mode: nesting, block: z.lazy(() => block), ...sizes }))),
    ...documentation,
  });
  return block;
}
