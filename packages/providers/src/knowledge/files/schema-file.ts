import { sourceWithoutHost } from "@tfsim/core/config/provider-names.js";
import { readJson } from "@tfsim/core/files/json.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import * as z from "zod/mini";
import { type BlockJson, entryOf, type Section } from "../model.js";
import { blockShape, byName } from "./block-shape.js";

/** One provider in a schema file. */
export interface ProviderSchemas {
  settings(): BlockJson;
  type(section: Section, type: string): BlockJson | undefined;
  /** The version of a type's schema, which Terraform stores with each object. */
  version(section: Section, type: string): number | undefined;
}

/** By `NAMESPACE/TYPE`. */
export type SchemaFile = ReadonlyMap<string, ProviderSchemas>;

const KEYS = {
  resources: "resource_schemas",
  data: "data_source_schemas",
  ephemeral: "ephemeral_resource_schemas",
} as const;

/** Reads the output of `terraform providers schema -json`. A type's schema is looked at only when it is asked for. */
export function readSchemaFile(file: string): SchemaFile {
  const document = readJson(file);
  const version = (document.data as { format_version?: unknown } | null)?.format_version;
  if (typeof version !== "string") {
    throw document.errorAt(
      [],
      "this is not the output of `terraform providers schema -json`: it has no format_version",
    );
  }
  if (!/^[01]\./.test(version)) {
    throw document.errorAt(["format_version"], `this schema has format ${version}, which needs a newer tfsim`);
  }
  const types = z.optional(byName(z.unknown()));
  const provider = z.object({
    provider: z.optional(z.unknown()),
    [KEYS.resources]: types,
    [KEYS.data]: types,
    [KEYS.ephemeral]: types,
  });
  const outline = checked(document, z.object({ provider_schemas: z.optional(byName(provider)) }));
  const versioned = z.object({ version: z.optional(z.int()), block: z.optional(blockShape("allowed")) });
  return new Map(
    Object.entries(outline.provider_schemas ?? {}).map(([address, entry]) => {
      const at = (...path: string[]) => checked(document, versioned, ["provider_schemas", address, ...path]);
      const find = (section: Section, type: string) =>
        entryOf(entry[KEYS[section]], type) ? { block: {}, ...at(KEYS[section], type) } : undefined;
      const schemas: ProviderSchemas = {
        settings: () => (entry.provider ? at("provider").block : undefined) ?? {},
        type: (section, type) => find(section, type)?.block,
        version: (section, type) => find(section, type)?.version,
      };
      return [sourceWithoutHost(address), schemas];
    }),
  );
}
