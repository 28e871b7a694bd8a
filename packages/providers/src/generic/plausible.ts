import type { Json } from "@tfsim/core/values/json.js";
import type { Type } from "@tfsim/core/values/type.js";
import { singular, templatesByName } from "../forms/by-name.js";
import { formsOf } from "../forms/clouds.js";
import type { Section } from "../knowledge/model.js";

// Templates for computed values that nothing describes, chosen by the attribute's name.

export interface InventedFor {
  /** The name of the resource type. */
  readonly type: string;
  readonly section: Section;
  /** How many strings a list gets. */
  readonly listLength: number;
}

/** Modules take up to three zones from a data source without counting them. */
export const subjectOf = (section: Section, type: string): InventedFor => ({
  type,
  section,
  listLength: section === "data" ? 3 : 1,
});

export function textFor(name: string, { type }: InventedFor): string {
  const [template] = templatesByName(formsOf(type), { names: [name], role: "computed", type });
  return template ?? `${name.replaceAll("_", "-")}-{hex:8}`;
}

function plausibleList(name: string, subject: InventedFor): Json {
  return Array.from({ length: subject.listLength }, () => textFor(singular(name), subject));
}

/** A list of objects gets one, since `[0]` is how such an attribute is nearly always read. */
export function plausible(name: string, type: Type, subject: InventedFor): Json {
  if (type === "string" || type === "dynamic") return textFor(name, subject);
  if (type === "number") return /(^|_)port$/.test(name) ? 443 : 1;
  if (type === "bool") return false;
  if (type.kind === "map") return {};
  if (type.kind === "tuple") return type.elements.map((element) => plausible(name, element, subject));
  if (type.kind === "object") {
    return Object.fromEntries([...type.attributes].map(([key, part]) => [key, plausible(key, part, subject)]));
  }
  return type.element === "string" ? plausibleList(name, subject) : [plausible(singular(name), type.element, subject)];
}
