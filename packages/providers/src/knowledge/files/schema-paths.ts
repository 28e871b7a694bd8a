import { isObject, type Json } from "@tfsim/core/values/json.js";
import { type BlockJson, entryOf } from "../model.js";

function typeHas(type: Json | undefined, steps: readonly string[]): boolean {
  const [step, ...rest] = steps;
  if (step === undefined) return type !== undefined;
  if (!Array.isArray(type)) return type === "dynamic";
  const [kind, inner] = type;
  if (step === "#") return rest.length === 0;
  if (kind === "object") return isObject(inner) && typeHas(inner[step] as Json, rest);
  // A step into a map may be one of its keys.
  return typeHas(inner, steps) || (kind === "map" && typeHas(inner, rest));
}

function blockHas(block: BlockJson, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined || (step === "#" && rest.length === 0)) return true;
  const attribute = entryOf(block.attributes, step);
  const inner = attribute?.nested_type ?? entryOf(block.block_types, step)?.block;
  return inner ? blockHas(inner, rest) : attribute !== undefined && typeHas(attribute.type ?? "dynamic", rest);
}

/** Whether a schema has a path, or one of several that `|` parts. One with a `*` needs to fit nothing. */
export const schemaHas = (schema: BlockJson, paths: string): boolean =>
  paths.split("|").some((path) => path.includes("*") || blockHas(schema, path.split(".")));
