import type { Hint } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { singular } from "../forms/by-name.js";
import { type InventedFor, plausible, textFor } from "../generic/plausible.js";
import type { AnyModel } from "../knowledge/layers.js";
import { type AttributeJson, type BlockJson, entryOf, type NestedBlockJson, type Path } from "../knowledge/model.js";
import type { TypeUsage } from "./type-usage.js";

/** A literal index past this gets no element, so that a slip in a module cannot exhaust memory. */
export const MAX_INVENTED_ELEMENTS = 64;

/**
 * A schema that accepts all that a module writes and has all that it reads, and the `named` paths too. Nothing is
 * required, and any type will do. What is read may be computed, since it would be worse to take it for null.
 */
export function inferSchema(usage: TypeUsage, model: AnyModel, named: readonly Path[], prefix = ""): BlockJson {
  const attributes = new Map<string, AttributeJson>();
  const blocks = new Map<string, NestedBlockJson>();
  for (const name of new Set([...usage.fieldNames, ...named.map((path) => path.split(".")[0] ?? path)])) {
    const part = usage.field(name);
    const path = prefix + name;
    if (part.isBlock && !part.some(({ written }) => written.has("argument"))) {
      blocks.set(name, { nesting_mode: "list", block: inferSchema(part, model, [], `${path}.`) });
      continue;
    }
    // Providers name write-only arguments so, and only such an argument may take an ephemeral value.
    if (name.endsWith("_wo")) {
      attributes.set(name, { write_only: true });
      continue;
    }
    const isReference = entryOf(model.references, path) !== undefined;
    const isId = path === "id" && named.includes("id");
    const computed = isId || entryOf(model.computed, path) !== undefined || (part.seemsComputed && !isReference);
    const optional = part.isWritten || !computed;
    attributes.set(name, { type: isId && !optional ? "string" : typeOf(part), optional, computed });
  }
  return { attributes: Object.fromEntries(attributes), block_types: Object.fromEntries(blocks) };
}

/** What is written both ways is a list of objects, the one kind of argument that may be written as blocks. */
function typeOf(usage: TypeUsage): Json {
  if (!usage.isBlock) return usage.type ?? "dynamic";
  return ["list", ["object", Object.fromEntries(usage.fieldNames.map((name) => [name, typeOf(usage.field(name))]))]];
}

const BY_NAME: readonly (readonly [RegExp, Hint])[] = [
  [/(^|_)(tags|labels|annotations|headers)$/, "map"],
  [/^(is|has|enable)_|(^|_)(enabled|disabled)$/, "bool"],
  [/(^|_)(count|port|size|number|priority|ttl|length|code|seconds|days)$/, "number"],
  [/(?<![sui]|dn|o|alia|tl|http)s$/, "list"],
];

export const kindByName = (name: string): Hint | undefined => BY_NAME.find(([pattern]) => pattern.test(name))?.[1];

/** What is made a set and then given to `for_each` seems both a list and a map. */
const STRONGEST_FIRST: readonly Hint[] = ["list", "map", "bool", "number", "string"];

/** A template for a value of no known type, on which the module's own expressions work. */
export function templateByUse(usage: TypeUsage, name: string, subject: InventedFor): Json {
  const decoded = usage.part((each) => each.decoded);
  if (decoded) return JSON.stringify(templateByUse(decoded, name, subject));
  const keys = usage.fieldNames.filter((key) => usage.isBlock || usage.field(key).some(({ isRead }) => isRead));
  if (keys.length > 0)
    return Object.fromEntries(keys.map((key) => [key, templateByUse(usage.field(key), key, subject)]));
  const element = usage.part((each) => each.element);
  const kind =
    STRONGEST_FIRST.find((hint) => usage.some(({ hints }) => hints.has(hint))) ?? kindByName(name) ?? "string";
  if (kind === "map") return {};
  if (kind !== "list" && !element) return plausible(name, kind, subject);
  const item = element ? templateByUse(element, singular(name), subject) : textFor(singular(name), subject);
  const length = Math.max(
    ...usage.usages.map((each) => each.length),
    typeof item === "string" ? subject.listLength : 1,
  );
  return new Array(Math.min(length, MAX_INVENTED_ELEMENTS)).fill(item);
}

/** A template for a computed attribute on which the module's own expressions work, if the module reads it. */
export function templateAsRead(usage: TypeUsage, path: Path, subject: InventedFor): Json | undefined {
  const steps = path.split(".");
  const part = steps.reduce((within, step) => within.field(step), usage);
  return part.usages.length > 0 ? templateByUse(part, steps.at(-1) ?? path, subject) : undefined;
}
