import type { Json } from "@tfsim/core/values/json.js";
import { plausible, type Subject, singular, textFor } from "../generic/plausible.js";
import type { AnyModel } from "../knowledge/layers.js";
import { type AttributeJson, type BlockJson, entryOf, type NestedBlockJson, type Path } from "../knowledge/model.js";
import type { Hint, Usage } from "./usage.js";

/** A literal index past this gets no element, so that a slip in a module cannot exhaust memory. */
const MAX_INVENTED_ELEMENTS = 64;

/**
 * A schema that accepts all that a module writes and has all that it reads, and the `named` paths too. Nothing is
 * required, and any type will do. What is read may be computed, since it would be worse to take it for null.
 */
export function inferSchema(usage: Usage, model: AnyModel, named: readonly Path[], prefix = ""): BlockJson {
  const attributes = new Map<string, AttributeJson>();
  const blocks = new Map<string, NestedBlockJson>();
  for (const name of new Set([...usage.parts.keys(), ...named.map((path) => path.split(".")[0] ?? path)])) {
    const part = usage.part(name);
    const path = prefix + name;
    if (part.written.has("block") && !part.written.has("argument")) {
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
    const computed =
      isId || entryOf(model.computed, path) !== undefined || (part.isRead && !part.mayBeNull && !isReference);
    const optional = part.written.size > 0 || !computed;
    attributes.set(name, { type: isId && !optional ? "string" : typeOf(part), optional, computed });
  }
  return { attributes: Object.fromEntries(attributes), block_types: Object.fromEntries(blocks) };
}

/** What is written both ways is a list of objects, the one kind of argument that may be written as blocks. */
function typeOf({ written, parts, type }: Usage): Json {
  if (!written.has("block")) return type ?? "dynamic";
  return ["list", ["object", Object.fromEntries([...parts].map(([name, part]) => [name, typeOf(part)]))]];
}

const BY_NAME: readonly (readonly [RegExp, Hint])[] = [
  [/(^|_)(tags|labels|annotations|headers)$/, "map"],
  [/^(is|has|enable)_|(^|_)(enabled|disabled)$/, "bool"],
  [/(^|_)(count|port|size|number|priority|ttl|length|code|seconds|days)$/, "number"],
  [/(?<![sui]|dn|o|alia|tl|http)s$/, "list"],
];

const STRONGEST_FIRST: readonly Hint[] = ["map", "list", "bool", "number", "string"];

function templateOf(usage: Usage, name: string, subject: Subject): Json {
  const { parts, element, decoded, hints } = usage;
  if (decoded) return JSON.stringify(templateOf(decoded, name, subject));
  if (parts.size > 0) return Object.fromEntries([...parts].map(([key, part]) => [key, templateOf(part, key, subject)]));
  const kind =
    STRONGEST_FIRST.find((hint) => hints.has(hint)) ?? BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? "string";
  if (kind === "map") return {};
  if (kind !== "list" && !element) return plausible(name, kind, subject);
  const item = element ? templateOf(element, singular(name), subject) : textFor(singular(name), subject);
  const length = Math.max(usage.length, typeof item === "string" ? subject.listLength : 1);
  return new Array(Math.min(length, MAX_INVENTED_ELEMENTS)).fill(item);
}

/** A template for a computed attribute on which the module's own expressions work, if the module reads it. */
export function templateAsRead(usage: Usage, path: Path, subject: Subject): Json | undefined {
  const steps = path.split(".");
  const part = steps.reduce<Usage | undefined>((within, step) => within?.parts.get(step), usage);
  return part && templateOf(part, steps.at(-1) ?? path, subject);
}
