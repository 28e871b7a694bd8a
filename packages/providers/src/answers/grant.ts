import type { Constant } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import type { Relation } from "./wishes.js";

function nearest(number: number, relation: Relation, bound: number): number {
  if (relation === ">" || relation === ">=") return Math.max(number, relation === ">" ? bound + 1 : bound);
  return Math.min(number, relation === "<" ? bound - 1 : bound);
}

function another(value: Json): Json {
  if (typeof value === "number") return value + 1;
  return typeof value === "boolean" ? !value : `${value}x`;
}

/** `value` if it stands in the relation to one of `others`, or else the nearest value that does. */
export function granted(value: Json, relation: Relation, others: readonly Constant[]): Json {
  const [first] = others;
  if (first === undefined || (typeof value === "object" && value !== null)) return value;
  if (relation === "==") return others.includes(value as Constant) ? value : first;
  if (relation === "!=") return others.includes(value as Constant) ? another(value) : value;
  const [text, part] = [String(value), String(first)];
  if (relation === "startswith") return text.startsWith(part) ? text : part + text;
  if (relation === "endswith") return text.endsWith(part) ? text : text + part;
  if (relation === "strcontains") return text.includes(part) ? text : text + part;
  return Number.isNaN(Number(first)) ? value : nearest(Number(value) || 0, relation, Number(first));
}
