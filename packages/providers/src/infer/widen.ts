import { type AttributeJson, type BlockJson, entryOf, type NestedBlockJson } from "../knowledge/model.js";
import { inferSchema } from "./conclude.js";
import type { TypeUsage } from "./type-usage.js";

const isWrittenAs = (usage: TypeUsage, how: "argument" | "block"): boolean =>
  usage.some(({ written }) => written.has(how));

/** Whether some block, or some instance of a nested one, does not write this. */
const isLeftOut = ({ usages }: TypeUsage, name: string): boolean =>
  usages.some(({ fields, written, instanceOf }) => (instanceOf || written.size > 0) && !fields.get(name)?.written.size);

const isListOfObjects = ({ type }: AttributeJson): boolean =>
  Array.isArray(type) && type[0] !== "map" && Array.isArray(type[1]) && type[1][0] === "object";

/** It is written as blocks, with an argument that its objects lack. */
function lacksField({ type }: AttributeJson, usage: TypeUsage): boolean {
  const fields = Array.isArray(type) && Array.isArray(type[1]) ? type[1][1] : undefined;
  return usage.isBlock && [...usage.fieldNames].some((name) => !Object.hasOwn(fields ?? {}, name));
}

/** Nothing if the module takes it for something else altogether. */
function widenAttribute(known: AttributeJson, whole: TypeUsage, name: string): AttributeJson | undefined {
  const usage = whole.field(name);
  const isObject = known.nested_type?.nesting_mode === "single";
  if (
    (usage.isBlock && !isListOfObjects(known)) ||
    lacksField(known, usage) ||
    (isObject && usage.some(({ length }) => length > 0))
  ) {
    return undefined;
  }
  const isMisused = known.required ? isLeftOut(whole, name) : usage.isWritten && known.computed && !known.optional;
  return isMisused ? { ...known, required: false, optional: true } : known;
}

function widenBlock(known: NestedBlockJson, whole: TypeUsage, name: string, path: string): NestedBlockJson | undefined {
  const usage = whole.field(name);
  if (isWrittenAs(usage, "argument") && !isWrittenAs(usage, "block")) return undefined;
  const block = widenSchema(known.block, usage, `${path}.`);
  if (known.min_items && isLeftOut(whole, name)) return { ...known, block, min_items: 0 };
  return block === known.block ? known : { ...known, block };
}

/** `known`, changed so that it takes all that a module writes and reads. The very same schema if it does already. */
export function widenSchema(known: BlockJson, usage: TypeUsage, prefix = ""): BlockJson {
  const inferred = inferSchema(usage, {}, [], prefix);
  const attributes = new Map<string, AttributeJson>();
  const blocks = new Map<string, NestedBlockJson>();
  let isChanged = false;
  for (const name of new Set([...Object.keys({ ...known.attributes, ...known.block_types }), ...usage.fieldNames])) {
    const [hadAttribute, hadBlock] = [entryOf(known.attributes, name), entryOf(known.block_types, name)];
    let attribute = hadAttribute && widenAttribute(hadAttribute, usage, name);
    let block = hadBlock && widenBlock(hadBlock, usage, name, prefix + name);
    if (!attribute && !block)
      [attribute, block] = [entryOf(inferred.attributes, name), entryOf(inferred.block_types, name)];
    if (attribute) attributes.set(name, attribute);
    if (block) blocks.set(name, block);
    isChanged ||= attribute !== hadAttribute || block !== hadBlock;
  }
  return isChanged ? { attributes: Object.fromEntries(attributes), block_types: Object.fromEntries(blocks) } : known;
}
