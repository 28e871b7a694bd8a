import { isList, isObject, isUnknown, type Plain, type PlainObject } from "../plugin/msgpack.js";
import type { Container, Field, Leaf } from "./field.js";
import type { Samples, Side } from "./samples.js";

/** What a trial configuration holds beside the required fields, by path: a leaf's value, or a container's size. */
export type TrialSettings = ReadonlyMap<string, Plain>;

function absent(field: Field): Plain {
  if (field.kind !== "block" || field.nesting === "single") return null;
  return field.nesting === "map" ? {} : [];
}

function elementsOf({ nesting }: Container, value: Plain | undefined): PlainObject[] {
  if (isList(value)) return value.filter(isObject);
  if (!isObject(value)) return [];
  return nesting === "map" ? Object.values(value).filter(isObject) : [value];
}

function holding({ nesting }: Container, elements: readonly PlainObject[]): Plain {
  if (nesting === "list" || nesting === "set") return elements;
  if (nesting !== "map") return elements[0] ?? null;
  return Object.fromEntries(elements.map((element, position) => [`sample${position}`, element]));
}

const objectOf = ({ fields }: Container, fill: (field: Field) => Plain | undefined): PlainObject =>
  Object.fromEntries(fields.map((field) => [field.name, fill(field) ?? null]));

export function configFrom(
  container: Container,
  draft: TrialSettings,
  samples: Pick<Samples, "of">,
  side: Side = 0,
): PlainObject {
  return objectOf(container, (field) => {
    const chosen = draft.get(field.path);
    if (field.kind === "leaf") return chosen ?? (field.required ? samples.of(field, side) : null);
    const length = Number(chosen ?? field.required);
    if (length === 0) return absent(field);
    return holding(
      field,
      Array.from({ length }, (_, position) => configFrom(field, draft, samples, position === 0 ? side : 1)),
    );
  });
}

/** What Terraform proposes to a provider: the configuration, with the prior value of each computed field left unset. */
export function proposalFrom(container: Container, prior: PlainObject | undefined, config: PlainObject): PlainObject {
  return objectOf(container, (field) => {
    const [before, given] = [prior?.[field.name], config[field.name]];
    if (given === null && field.computed) return before;
    if (field.kind === "leaf" || given === null) return given;
    const earlier = elementsOf(field, before);
    return holding(
      field,
      elementsOf(field, given).map((element, position) => proposalFrom(field, earlier[position], element)),
    );
  });
}

/** A state as applying `planned` might leave it, with the leaves in `changes` overwritten. */
export function stateFrom(
  container: Container,
  planned: PlainObject,
  changes: TrialSettings,
  invent: (leaf: Leaf) => Plain,
): PlainObject {
  return objectOf(container, (field) => {
    const value = changes.get(field.path) ?? planned[field.name];
    if (field.kind === "leaf") return hasUnknown(value) ? invent(field) : value;
    const elements = elementsOf(field, value).map((element) => stateFrom(field, element, changes, invent));
    return elements.length > 0 ? holding(field, elements) : absent(field);
  });
}

export function hasUnknown(value: Plain | undefined): boolean {
  if (isList(value)) return value.some(hasUnknown);
  return isObject(value) ? Object.values(value).some(hasUnknown) : isUnknown(value);
}

/** The first element of the last container of `trail`, which starts below the resource. */
export function elementAt(trail: readonly Container[], resource: PlainObject): PlainObject | undefined {
  let element: PlainObject | undefined = resource;
  for (const container of trail) element = elementsOf(container, element?.[container.name])[0];
  return element;
}

export const isPresent = ({ required, path }: Field, draft: TrialSettings): boolean => required || draft.has(path);
