import type { Json } from "@tfsim/core/values/json.js";
import type { ObjectType } from "@tfsim/core/values/type.js";
import { WORDS } from "@tfsim/providers/forms/sample.js";
import { type ByName, entryOf } from "@tfsim/providers/knowledge/model.js";
import type { Random } from "../random.js";
import { identifyingNames, isList, isRecord, repeatsIn, without } from "./data.js";
import { elementPart, fieldPart, type InputPart, invent, literalStrings, numbersFor, sampleFor } from "./invent.js";
import { neighbourOf } from "./samples.js";

type Edit = () => Json;

/** One small edit of a value, as a caller would make between two applies. It may give the same value back. */
export function mutate(value: Json, part: InputPart, random: Random): Json {
  if (value === null) return invent(part, random);
  if (typeof value === "boolean") return !value;
  if (typeof value === "number") return random.pick(numbersFor(part, [value])) ?? value;
  if (typeof value === "string") return mutateString(value, part, random);
  const { type } = part;
  if (isList(value)) return mutateList(value, part, random);
  if (typeof type !== "string" && type.kind === "object") return mutateObject(value, type, part, random);
  return mutateMap(value, part, random);
}

function mutateString(text: string, part: InputPart, random: Random): Json {
  const literals = [...literalStrings(part), ...part.described].filter((literal) => literal !== text);
  const isListed = part.usage && part.accepted(part.usage)?.one_of !== undefined;
  if (literals.length > 0 && (random.chance(0.75) || isListed)) return random.pick(literals) as string;
  if (text === "true" || text === "false") return String(text === "false");
  if (text === "" || part.names[0] === "sensitive") return invent({ ...part, type: "string" }, random);
  // Another region or zone is one that the cloud has.
  const samples = [0, 1, 2, 3].map((variant) => sampleFor(part, variant));
  const variant = random.between(0, 3);
  return (samples.includes(text) && samples[variant]) || neighbourOf(text, variant);
}

/** A new element: like one that is there, since those are known to work. */
export function sibling(others: readonly Json[], part: InputPart, random: Random): Json {
  const model = random.pick(others);
  if (model === undefined) return invent(part, random);
  if (!isRecord(model)) return mutate(model, part, random);
  const names = Object.keys(model).filter((name) => typeof model[name] === "string");
  const identifying = identifyingNames(model);
  const changed = identifying.length > 0 ? identifying : random.some(names, 1);
  const edits = changed.map((name) => [name, mutate(model[name] as Json, fieldPart(part, name), random)]);
  return { ...model, ...Object.fromEntries(edits) };
}

function withoutNewRepeats(before: Json, after: Json): Json {
  const repeats = (value: Json): number => repeatsIn(Object.values(value ?? {}));
  return repeats(after) > repeats(before) ? before : after;
}

function mutateList(items: readonly Json[], part: InputPart, random: Random): Json {
  if (items.length === 0) return part.type === "dynamic" && !part.usage?.element ? items : invent(part, random);
  const at = random.between(0, items.length - 1);
  const element = elementPart(part, at);
  const change: Edit = () => items.with(at, mutate(items[at] as Json, element, random));
  if (typeof part.type !== "string" && part.type.kind === "tuple") return change();
  const ordered = typeof part.type === "string" || part.type.kind !== "set";
  const position = random.chance(0.5) ? items.length : at;
  const edit = random.weighted<Edit>([
    [2, () => []],
    [2, () => items.toSpliced(at, 1)],
    [3, () => items.toSpliced(position, 0, sibling(items, element, random))],
    [ordered && items.length > 1 ? 1 : 0, () => [...items.slice(1), items[0] as Json]],
    [isRecord(items[at]) ? 4 : 1, change],
  ]);
  return withoutNewRepeats(items, edit?.() ?? items);
}

function mutateObject(record: ByName<Json>, type: ObjectType, part: InputPart, random: Random): Json {
  const names = [...type.attributes.keys()];
  const given = names.filter((name) => (entryOf(record, name) ?? null) !== null);
  const name = random.pick(given.length > 0 && random.chance(0.6) ? given : names);
  if (name === undefined) return record;
  if (given.includes(name) && type.optional?.has(name) && random.chance(0.3)) return without(record, [name]);
  return { ...record, [name]: mutate(entryOf(record, name) ?? null, fieldPart(part, name), random) };
}

function mutateMap(record: ByName<Json>, part: InputPart, random: Random): Json {
  const keys = Object.keys(record);
  const key = random.pick(keys);
  const { type, usage } = part;
  const untyped = type === "dynamic";
  if (key === undefined) return untyped && !usage?.element && !usage?.fields.size ? record : invent(part, random);
  const value = record[key] as Json;
  const change: Edit = () => ({ ...record, [key]: mutate(value, fieldPart(part, key), random) });
  // With no type to say so, only iteration shows that the keys are the caller's to choose.
  if (untyped && !usage?.element) return change();
  const unused = (names: readonly string[]): string | undefined =>
    random.pick(names.filter((name) => !keys.includes(name)));
  const named = unused([...(usage?.fields.keys() ?? [])]);
  const added = unused(WORDS.slice(0, keys.length + 2)) ?? key;
  const edit = random.weighted<Edit>([
    [2, () => ({})],
    [2, () => without(record, [key])],
    [3, () => ({ ...record, [added]: sibling(Object.values(record), elementPart(part), random) })],
    [named ? 2 : 0, () => ({ ...record, [named as string]: invent(fieldPart(part, named as string), random) })],
    [1, () => ({ ...without(record, [key]), [added]: value })],
    [isRecord(value) ? 5 : 3, change],
  ]);
  const edited = edit?.() ?? record;
  return isRecord(value) ? withoutNewRepeats(record, edited) : edited;
}
