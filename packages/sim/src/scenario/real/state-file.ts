import type { JsonDocument, JsonPath } from "@tfsim/core/files/json.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { isObject } from "@tfsim/core/values/json.js";
import { readTyped } from "@tfsim/events/state-file/typed-json.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import * as z from "zod/mini";
import { type StoredInstance, type StoredOutput, type StoredState, storedAddress } from "./stored-state.js";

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

export const outputsShape = z.nullish(
  z.record(z.string(), z.object({ value: z.optional(z.unknown()), sensitive: z.optional(z.boolean()) })),
);

const state = z.object({ resources: z.nullish(z.array(resource)), outputs: outputsShape });

const PROVIDER = /^(?:(module\..+)\.)?provider\["(?:[^"/]+\/)?([^"/]+\/[^"/]+)"\](?:\.([^.[]+))?/;

/** Files that are taken for a state, by a key that gives each away. */
const LOOKALIKES = {
  encrypted_data: "this state is encrypted",
  backend: "this file holds only the settings of a backend",
};

function checkedState(document: JsonDocument): z.infer<typeof state> {
  const data = isObject(document.data) ? document.data : {};
  for (const [key, reason] of Object.entries(LOOKALIKES)) {
    if (key in data) throw document.errorAt([key], `${reason}: give what \`terraform state pull\` prints`);
  }
  if (typeof data.version !== "number") throw document.errorAt([], "this is not a state file: it has no version");
  if (data.version !== 4)
    throw document.errorAt(["version"], `this state has version ${data.version}, and tfsim reads version 4`);
  return checked(document, state);
}

function providerOf(document: JsonDocument, path: JsonPath, text: string): ProviderAddress {
  const [, module = "", source, alias] = PROVIDER.exec(text) ?? [];
  if (source) return { module, source: source.toLowerCase(), ...(alias && { alias }) };
  throw document.errorAt(path, `${JSON.stringify(text)} is not a provider address of Terraform 0.13 or later`);
}

function instancesOf(document: JsonDocument, held: z.infer<typeof resource>, at: JsonPath): StoredInstance[] {
  const { module, mode, type, name } = held;
  const provider = providerOf(document, [...at, "provider"], held.provider);
  const block = `${module ? `${module}.` : ""}${mode === "data" ? "data." : ""}${type}.${name}`;
  return held.instances.map((instance, index) => {
    const path = [...at, "instances", index];
    return {
      address: storedAddress(document, path, block, instance.index_key),
      mode,
      type,
      provider,
      attributes: instance.attributes,
      sensitive: instance.sensitive_attributes ?? [],
      isTainted: instance.status === "tainted",
      deposed: instance.deposed,
      dependencies: instance.dependencies ?? [],
      createBeforeDestroy: instance.create_before_destroy ?? false,
      path,
    };
  });
}

export const storedOutputs = (outputs: z.infer<typeof outputsShape>): StoredOutput[] =>
  Object.entries(outputs ?? {}).map(([name, output]) => ({
    name,
    value: readTyped(output),
    sensitive: output.sensitive ?? false,
  }));

/** Throws an `InputError` with the line, unless the document is a state file of version 4. */
export function stateInFile(document: JsonDocument): StoredState {
  const { resources, outputs } = checkedState(document);
  const instances = (resources ?? []).flatMap((held, index) => instancesOf(document, held, ["resources", index]));
  return { document, isTyped: true, instances, outputs: storedOutputs(outputs) };
}
