import type { Json } from "@tfsim/core/values/json.js";
import type { ByName } from "@tfsim/providers/knowledge/model.js";

/** WrittenValues for root variables, as plain data. A variable that is left out takes its default. */
export type Inputs = ByName<Json>;

export const isList = (value: Json | undefined): value is readonly Json[] => Array.isArray(value);

export const isRecord = (value: Json | undefined): value is ByName<Json> =>
  typeof value === "object" && value !== null && !isList(value);

/** False, zero, null or empty. */
export function isOff(value: Json | undefined): boolean {
  return isList(value) || isRecord(value) ? Object.keys(value).length === 0 : !value;
}

export function without<T>(record: ByName<T>, names: readonly string[]): ByName<T> {
  if (!names.some((name) => Object.hasOwn(record, name))) return record;
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
}

/** Every string in a value. */
export function stringsIn(value: Json | undefined): string[] {
  if (isList(value) || isRecord(value)) return Object.values(value).flatMap(stringsIn);
  return typeof value === "string" ? [value] : [];
}

/** What a caller may name instances by: the keys of maps, and the items of lists of strings. */
export function labelsIn(value: Json | undefined): string[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, item]) => [key, ...labelsIn(item)]);
  return isList(value) ? value.flatMap((item) => (typeof item === "string" ? item : labelsIn(item))) : [];
}

export const wordsIn = (value: Json | undefined): string[] => [...stringsIn(value), ...labelsIn(value)];

export const sameData = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** The attributes of an object that look as if they tell it from its siblings. */
export function identifyingNames(record: ByName<Json>): string[] {
  return Object.keys(record).filter(
    (name) => typeof record[name] === "string" && /(?:name|key|id|cidr|ip)$/.test(name),
  );
}

/** How many items repeat an earlier one, or its name. Callers do not do that, and it could only collide. */
export function repeatsIn(items: readonly Json[]): number {
  const alike = (a: Json, b: Json): boolean =>
    sameData(a, b) || (isRecord(a) && isRecord(b) && identifyingNames(a).some((name) => a[name] === b[name]));
  return items.filter((item, index) => items.slice(0, index).some((other) => alike(item, other))).length;
}

export const listed = (variables: readonly string[]): string => variables.map((name) => `var.${name}`).join(" and ");

/** The variables whose values differ. */
export function changedNames(before: Inputs, after: Inputs): string[] {
  const names = new Set([...Object.keys(after), ...Object.keys(before)]);
  return [...names].filter((name) => !sameData(before[name], after[name]));
}
