import { type BlockJson, entryOf } from "../knowledge/model.js";
import { inferSchema } from "./conclude.js";
import type { TypeUsage } from "./type-usage.js";

/** `known`, with whatever a module writes or reads that it lacks. The very same schema if it lacks nothing. */
export function widenSchema(known: BlockJson, usage: TypeUsage, prefix = ""): BlockJson {
  const inferred = inferSchema(usage, {}, [], prefix);
  let widened = known;
  for (const name of usage.fieldNames) {
    if (entryOf(known.attributes, name)) continue;
    const [attribute, had] = [entryOf(inferred.attributes, name), entryOf(known.block_types, name)];
    const inner = had && widenSchema(had.block, usage.field(name), `${prefix}${name}.`);
    if (had && inner === had.block) continue;
    const block = had && inner ? { ...had, block: inner } : entryOf(inferred.block_types, name);
    if (block) widened = { ...widened, block_types: { ...widened.block_types, [name]: block } };
    else if (attribute) widened = { ...widened, attributes: { ...widened.attributes, [name]: attribute } };
  }
  return widened;
}
