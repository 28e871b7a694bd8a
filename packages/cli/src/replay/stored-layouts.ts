import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { objectType } from "@tfsim/core/values/type.js";
import type { Layouts, StoredLayout } from "@tfsim/events/state-file/write.js";
import { blockSchemaOf } from "@tfsim/providers/knowledge/files/block-schema.js";
import { readSchemaFile } from "@tfsim/providers/knowledge/files/schema-file.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import { SCHEMA_VERSIONS } from "@tfsim/providers/packs/builtin/schema-versions.js";

/** The one built-in type with attributes of no fixed type. */
const TERRAFORM_DATA = objectType([
  ["id", "string"],
  ["input", "dynamic"],
  ["output", "dynamic"],
  ["triggers_replace", "dynamic"],
]);

function builtIn(type: string): StoredLayout {
  if (type === "terraform_data") return { version: 0, type: TERRAFORM_DATA };
  return { version: entryOf(SCHEMA_VERSIONS, type) ?? 0 };
}

/** From the last schema file that has a type, else from what tfsim knows. */
export function storedLayouts(schemaFiles: readonly string[]): Layouts {
  const files = schemaFiles.map(readSchemaFile);
  const known = new Map<string, StoredLayout>();
  const find: Layouts = (source, section, type) => {
    const provider = files.findLast((file) => file.has(source.toLowerCase()))?.get(source.toLowerCase());
    const block = provider?.type(section, type);
    if (!block) return section === "data" ? { version: 0 } : builtIn(type);
    return { version: provider?.version(section, type) ?? 0, type: impliedType(blockSchemaOf(block)) };
  };
  return (...key) => {
    const layout = known.get(key.join()) ?? find(...key);
    known.set(key.join(), layout);
    return layout;
  };
}
