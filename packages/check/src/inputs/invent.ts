import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { listType, mapType, type Type } from "@tfsim/core/values/type.js";
import type { CloudForms } from "@tfsim/providers/forms/cloud-forms.js";
import { textMatching } from "@tfsim/providers/forms/matching.js";
import { sampleByName, WORDS } from "@tfsim/providers/forms/sample.js";
import type { ValueRule } from "@tfsim/providers/validation/validation-model.js";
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
  /** The strings that the variable's description gives. */
  readonly described: readonly string[];
  /** What providers accept in the arguments that a part feeds. */
  readonly accepted: (usage: Usage) => ValueRule | undefined;
  /** The type of the argument, or of the variable of a called module, that a part is put in. */
  readonly demanded: (usage: Usage) => Type | undefined;
  /** Strings are made from the patterns that they are tested against, which is slow and reads badly. */
  readonly matching?: boolean | undefined;
  /** Every optional part is set, and each collection has one element. */
  readonly whole?: boolean | undefined;
}

const MOST_INSTANCES = 8;
const MOST_PARTS = 11;
/** Of more keys than this that a module reads from one map, most are optional. */
const MOST_KEYS = 4;
const MOST_ALLOWED = 8;
const LIST_FUNCTIONS = ["toset", "concat", "element", "compact", "distinct", "join", "flatten", "coalescelist"];
const MAP_FUNCTIONS = ["merge", "lookup", "keys", "values", "tags", "labels"];

function within(part: InputPart, type: Type, usage: Usage | undefined, names: readonly string[]): InputPart {
  const isList = typeof part.type !== "string" && (part.type.kind === "list" || part.type.kind === "set");
  const secret = part.names[0] === "sensitive" ? ["sensitive"] : [];
  const { counts, cloud, accepted, demanded, matching, whole } = part;
  const allNames = secret.concat(usage ? Array.from(usage.names) : [], names);
  const described = isList ? part.described : [];
  return { type, usage, names: allNames, counts, cloud, described, accepted, demanded, matching, whole };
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

/** The key under which a caller gives this part. */
export const keyPart = (part: InputPart): InputPart => ({ ...part, type: "string", usage: undefined, names: [] });

/** For a part with no declared type, the type that its use suggests. */
function typeByUse({ usage, names, demanded }: InputPart): Type {
  const wanted = usage && demanded(usage);
  if (wanted && wanted !== "dynamic") return wanted;
  const usedAs = (uses: readonly string[]): boolean => uses.some((use) => names.includes(use));
  if (usage?.fields.size) return mapType("dynamic");
  if (usage?.element)
    return usedAs(LIST_FUNCTIONS) || usage.hints.has("list") ? listType("dynamic") : mapType("dynamic");
  if (usage?.names.has("tobool")) return "bool";
  if (usage?.names.has("tonumber")) return "number";
  if (MAP_FUNCTIONS.some((name) => usage?.names.has(name))) return mapType("string");
  // The `x` of `concat([x], y)` has the function's name too, but not its hint.
  const isList = usage?.hints.has("list") || usage?.names.has("flatten");
  return isList && LIST_FUNCTIONS.some((name) => usage?.names.has(name)) ? listType("string") : "string";
}

export const typeOfPart = (part: InputPart): Type => (part.type === "dynamic" ? typeByUse(part) : part.type);

/** Those that the module, or a provider, names for it. */
export function literalStrings({ usage, accepted }: InputPart): string[] {
  // Of a long list that a provider allows, a few stand for all.
  const allowed = (usage && accepted(usage)?.one_of?.slice(0, MOST_ALLOWED)) ?? [];
  return [...new Set([...(usage?.literals ?? []), ...allowed])].filter((literal) => typeof literal === "string");
}

/** Small numbers, and those at and beside each bound that the module names. */
export function numbersFor({ usage, counts, accepted }: InputPart, near: readonly number[]): number[] {
  const bounds = [...(usage?.literals ?? [])].filter((literal) => typeof literal === "number");
  const beside = [...bounds, ...near].flatMap((bound) => [bound - 1, bound + 1]).filter((number) => number >= 0);
  const limit = counts ? Math.max(MOST_INSTANCES, ...near.map((number) => number + 1)) : Number.POSITIVE_INFINITY;
  const { one_of: allowed, min = -Infinity, max = Infinity } = (usage && accepted(usage)) ?? {};
  const taken = allowed?.filter((value) => typeof value === "number") ?? [];
  if (taken.length > 0) return taken.slice(0, MOST_ALLOWED);
  const usual = [0, 1, 2, 3].map((number) => Math.min(max, number + Math.max(0, min)));
  const all = [...new Set([...bounds, ...beside, ...usual])];
  const small = all.filter((number) => number <= limit);
  return small.length === 0 || (bounds.length > 0 && bounds.every((bound) => bound > limit)) ? all : small;
}

function inventString(part: InputPart, random: Random): string {
  const demanded = part.usage && part.demanded(part.usage);
  if (demanded === "number" || demanded === "bool") return String(invent({ ...part, type: demanded }, random));
  const decoded = part.matching ? part.usage?.decoded : undefined;
  // JSON is YAML too.
  if (decoded) return JSON.stringify(invent(within(part, "dynamic", decoded, []), random));
  const literals = literalStrings(part).filter((literal) => literal !== "");
  const variant = random.between(0, 3);
  const pattern = part.matching ? random.pick([...(part.usage?.patterns ?? [])]) : undefined;
  const matched = pattern === undefined ? undefined : textMatching(pattern, random.between(0, 2 ** 30));
  if (matched !== undefined) return matched;
  const rule = part.usage && part.accepted(part.usage);
  if (literals.length > 0 && (rule?.one_of || random.chance(0.8))) return random.pick(literals) as string;
  if (part.described.length > 0 && random.chance(0.5)) return random.pick(part.described) as string;
  const sample = typeof rule?.sample === "string" && random.chance(0.3) ? rule.sample : undefined;
  const text = sample ?? sampleFor(part, variant) ?? (WORDS[variant] as string);
  const [separator = ""] = part.usage?.separators ?? [];
  if (text.includes(separator)) return text;
  const more = Array.from(
    { length: part.matching ? MOST_PARTS : 2 },
    (_, index) => WORDS[(variant + index + 1) % WORDS.length],
  );
  return [text, ...more].join(separator);
}

export function sampleFor({ cloud, names, usage }: InputPart, variant: number): string | undefined {
  return sampleByName(cloud, names, variant, usage?.allFeeds()[0]?.declaration.resource.type);
}

/** A value that a caller might pass: never null, and with something in each collection. */
export function invent(part: InputPart, random: Random): Json {
  const type = typeOfPart(part);
  if (type === "bool") return random.chance(0.5);
  if (type === "number") return random.pick(numbersFor(part, []).filter((number) => number !== 0)) ?? 1;
  if (typeof type === "string") return inventString(part, random);
  const typed = { ...part, type };
  const fields = (names: readonly string[]): Json =>
    Object.fromEntries(names.map((name) => [name, invent(fieldPart(typed, name), random)]));
  const elements = (most: number): Json[] => {
    const items = Array.from({ length: part.whole ? 1 : random.between(1, most) }, () =>
      invent(elementPart(typed), random),
    );
    return items.filter((_, index) => repeatsIn(items.slice(0, index + 1)) === repeatsIn(items.slice(0, index)));
  };
  switch (type.kind) {
    case "tuple":
      return type.elements.map((_, index) => invent(elementPart(typed, index), random));
    case "object":
      return fields([...type.attributes.keys()].filter((name) => part.whole || !type.optional?.has(name)));
    case "map": {
      const named = [...(part.usage?.fields.keys() ?? [])];
      const isTaken = (name: string): boolean =>
        named.length <= MOST_KEYS || /^(?:name|key)$/.test(name) || random.chance(MOST_KEYS / named.length);
      if (named.length > 0) return fields(part.matching || part.whole ? named : named.filter(isTaken));
      const keys = random.some(WORDS.slice(0, 4), 2);
      return Object.fromEntries(elements(2).map((value, index) => [keys[index], value]));
    }
    default:
      return elements(3);
  }
}
