import type { JsonDocument } from "@tfsim/core/files/json.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { isObject } from "@tfsim/core/values/json.js";
import * as z from "zod/mini";

const pathStep = z.union([
  z.object({ type: z.literal("get_attr"), value: z.string() }),
  z.object({ type: z.literal("index"), value: z.object({ value: z.unknown() }) }),
]);

const instance = z.object({
  index_key: z.optional(z.union([z.string(), z.int().check(z.gte(0))])),
  status: z.optional(z.literal("tainted")),
  deposed: z.optional(z.string()),
  attributes: z.object({}),
  sensitive_attributes: z.nullish(z.array(z.array(pathStep))),
  dependencies: z.nullish(z.array(z.string())),
  create_before_destroy: z.optional(z.boolean()),
});

const resource = z.object({
  module: z.optional(z.string()),
  mode: z.enum(["managed", "data"]),
  type: z.string(),
  name: z.string(),
  provider: z.string(),
  instances: z.array(instance),
});

const state = z.object({
  resources: z.nullish(z.array(resource)),
  outputs: z.nullish(z.record(z.string(), z.object({ value: z.unknown(), sensitive: z.optional(z.boolean()) }))),
});

export type InstanceJson = z.infer<typeof instance>;
export type ResourceJson = z.infer<typeof resource>;

/** Files that are taken for a state, by a key that gives each away. */
const LOOKALIKES = {
  encrypted_data: "this state is encrypted",
  format_version: "this is what `terraform show -json` prints, and no state file",
  backend: "this file holds only the settings of a backend",
};

/** Throws an `InputError` with the line, unless the document is a state file of version 4. */
export function checkedState(document: JsonDocument): z.infer<typeof state> {
  const data = isObject(document.data) ? document.data : {};
  for (const [key, reason] of Object.entries(LOOKALIKES)) {
    if (key in data) throw document.errorAt([key], `${reason}: give what \`terraform state pull\` prints`);
  }
  if (typeof data.version !== "number") throw document.errorAt([], "this is not a state file: it has no version");
  if (data.version !== 4)
    throw document.errorAt(["version"], `this state has version ${data.version}, and tfsim reads version 4`);
  return checked(document, state);
}
