import { isObject } from "@tfsim/core/values/json.js";
import { schemaHas } from "./files/schema-paths.js";
import type { BlockJson } from "./model.js";
import { listed, stemOf } from "./name-pattern.js";
import type { FamilyModel, RulesModel } from "./rule-models.js";

/** A `type` that had `$1` becomes a list, so that it stays a pattern and its keys are those of the whole family. */
export function withStem<T>(part: T, stem: string): T {
  if (Array.isArray(part)) return part.map((item) => withStem(item, stem)) as T;
  if (!isObject(part)) return part;
  const entries = Object.entries(part).map(([key, value]) => {
    const text = (key === "type" || key === "space") && !isObject(value) ? String(value) : "";
    if (!text.includes("$1")) return [key, withStem(value, stem)];
    const names = listed(value as string).map((name) => name.replaceAll("$1", stem));
    return [key, key === "type" ? names : names[0]];
  });
  return Object.fromEntries(entries);
}

/** The family's rules for one type, or nothing if the type is not of the family. */
export function rulesFromFamily(family: FamilyModel, type: string, schema: BlockJson): RulesModel | undefined {
  const { types, has = [], lacks = [] } = family;
  const stem = stemOf(types, type);
  const isInSchema = (path: string): boolean => schemaHas(schema, path);
  if (stem === undefined || !has.every(isInSchema) || lacks.some(isInSchema)) return undefined;
  const { types: _types, has: _has, lacks: _lacks, ...rules } = family;
  return withStem(rules, stem);
}
