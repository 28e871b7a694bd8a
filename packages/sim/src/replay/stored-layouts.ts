import { objectType } from "@tfsim/core/values/type.js";
import type { Layouts } from "@tfsim/events/state-file/write.js";
import { entryOf } from "../providers/model.js";
import { SCHEMA_VERSIONS } from "./schema-versions.js";

/** The one built-in type with attributes of no fixed type. */
const TERRAFORM_DATA = objectType([
  ["id", "string"],
  ["input", "dynamic"],
  ["output", "dynamic"],
  ["triggers_replace", "dynamic"],
]);

export function storedLayouts(_schemaFiles: readonly string[]): Layouts {
  return (mode, type) => {
    if (mode === "data") return { version: 0 };
    return type === "terraform_data"
      ? { version: 0, type: TERRAFORM_DATA }
      : { version: entryOf(SCHEMA_VERSIONS, type) ?? 0 };
  };
}
