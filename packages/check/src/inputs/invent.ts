import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { listType, mapType, type Type } from "@tfsim/core/values/type.js";
import type { CloudForms } from "@tfsim/providers/forms/cloud-forms.js";
import { sampleByName, WORDS } from "@tfsim/providers/forms/sample.js";
import type { Random } from "../random.js";
import { repeatsIn } from "./data.js";

/** A variable, or a part of one, with all that is known of what belongs there. */
export interface InputPart {
  readonly type: Type;
  readonly usage: Usage | undefined;
  /** The most telling first. */
  readonly names: readonly string[];
  /** Its numbers may count instances, and so stay small. */
  readonly counts: boolean;
  /** The cloud whose forms its strings take. */
  readonly cloud: CloudForms;
}

const MOST_INSTANCES = 8;
const LIST_FUNCTIONS = ["toset", "concat", "element", "compact", "distinct", "join", "flatten", "coalescelist"];
const MAP_FUNCTIONS = ["merge", "lookup", "keys", "values", "tags", "labels"];

function within(part: InputPart, type: Type, usage: Usage | undefined, names: readonly string[]): InputPart {
  const secret = part.names[0] === "sensitive" ? ["sensitive"] : [];
  return { ...part, type, usage, names: [...secret, ...(usage?.names ?? []), ...names] };
}

export function elementPart(part: InputPart, index = 0): InputPart {
  const { type } = part;
  let element: Type = "dynamic";
  if (typeof type !== "string" && type.kind !== "object") {
    element = type.kind === "tuple" ? (type.elements[index] ?? "dynamic") : type.element;
  }
  return within(part, element, part.usage?.element, part.names);
}

export function fieldPart(part: InputPart, name: string): InputPart {
  const { type, usage } = part;
  if (typeof type !== "string" && type.kind === "object") {
    return within(part, type.attributes.get(name) ?? "dynamic", usage?.fields.get(name), [name]);
  }
  const field = usage?.fields.get(name);
  return field ? within(part, elementPart(part).type, field, [name]) : elementPart(part);
}

/** For a part with no declared type, the type that its use suggests. */
function typeByUse({ usage, names }: InputPart): Type {
  const usedAs = (uses: readonly string[]): boolean => uses.some((use) => names.includes(use));
  if (usage?.fields.size) return mapType("dynamic");
  if (usage?.element)
    return usedAs(LIST_FUNCTIONS) || usage.hints.has("list") ? listType("dynamic") : mapType("dynamic");
  if (usage?.names.has("tobool")) return "bool";
  if (usage?.names.has("tonumber")) return "number";
  if (MAP_FUNCTIONS.some((name) => usage?.names.has(name))) return mapType("string");
  return LIST_FUNCTIONS.some((name) => usage?.names.has(name)) ? listType("string") : "string";
}

export function literalStrings({ usage }: InputPart): string[] {
  return [...(usage?.literals ?? [])].filter((literal) => typeof literal === "string");
}

/** Small numbers, and those at and beside each bound that the module names. */
export function numbersFor({ usage, counts }: InputPart, near: readonly number[]): number[] {
  const bounds = [...(usage?.literals ?? [])].filter((literal) => typeof literal === "number");
  const beside = [...bounds, ...near].flatMap((bound) => [bound - 1, bound + 1]).filter((number) => number >= 0);
  const limit = counts ? Math.max(MOST_INSTANCES, ...near.map((number) => number + 1)) : Number.POSITIVE_INFINITY;
  const all = [...new Set([...bounds, ...beside, 0, 1, 2, 3])];
  const small = all.filter((number) => number <= limit);
  return bounds.length > 0 && bounds.every((bound) => bound > limit) ? all : small;
}

function inventString(part: InputPart, random: Random): string {
  const literals = literalStrings(part).filter((literal) => literal !== "");
  const variant = random.between(0, 3);
  if (literals.length > 0 && random.chance(0.8)) return random.pick(literals) as string;
  return sampleByName(part.cloud, part.names, variant) ?? (WORDS[variant] as string);
}

/** A value that a caller might pass: never null, and with something in each collection. */
export function invent(part: InputPart, random: Random): Json {
  const type = part.type === "dynamic" ? typeByUse(part) : part.type;
  if (type === "bool") return random.chance(0.5);
  if (type === "number") return random.pick(numbersFor(part, []).filter((number) => number !== 0)) ?? 1;
  if (typeof type === "string") return inventString(part, random);
  const typed = { ...part, type };
  const fields = (names: readonly string[]): Json =>
    Object.fromEntries(names.map((name) => [name, invent(fieldPart(typed, name), random)]));
  const elements = (most: number): Json[] => {
    const items = Array.from({ length: random.between(1, most) }, () => invent(elementPart(typed), random));
    return items.filter((_, index) => repeatsIn(items.slice(0, index + 1)) === repeatsIn(items.slice(0, index)));
  };
  switch (type.kind) {
    case "tuple":
      return type.elements.map((_, index) => invent(elementPart(typed, index), random));
    case "object":
      return fields([...type.attributes.keys()].filter((name) => !type.optional?.has(name)));
    case "map": {
      const named = [...(part.usage?.fields.keys() ?? [])];
      if (named.length > 0) return fields(named);
      const keys = random.some(WORDS.slice(0, 4), 2);
      return Object.fromEntries(elements(2).map((value, index) => [keys[index], value]));
    }
    default:
      return elements(3);
  }
}
