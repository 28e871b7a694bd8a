import { type BlockJson, entryOf } from "../knowledge/model.js";
import { inferSchema } from "./conclude.js";
import type { Usage } from "./usage.js";

/** `known`, with whatever a module writes or reads that it lacks. The very same schema if it lacks nothing. */
export function widenSchema(known: BlockJson, usage: Usage, prefix = ""): BlockJson {
  const inferred = inferSchema(usage, {}, [], prefix);
  let widened = known;
  for (const [name, part] of usage.parts) {
    if (entryOf(known.attributes, name)) continue;
    const [attribute, had] = [entryOf(inferred.attributes, name), entryOf(known.block_types, name)];
    const inner = had && widenSchema(had.block, part, `${prefix}${name}.`);
    if (had && inner === had.block) continue;
    const block = had && inner ? { ...had, block: inner } : entryOf(inferred.block_types, name);
    if (block) widened = { ...widened, block_types: { ...widened.block_types, [name]: block } };
    else if (attribute) widened = { ...widened, attributes: { ...widened.attributes, [name]: attribute } };
  }
  return widened;
}
