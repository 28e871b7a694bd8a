import { typeFromJson } from "@tfsim/core/values/json.js";
import type { Nesting } from "@tfsim/core/values/schema.js";
import { isSingle } from "@tfsim/core/values/schema.js";
import type { Type } from "@tfsim/core/values/type.js";
import type { AttributeJson, BlockJson, ByName } from "../knowledge/model.js";

interface Placed {
  readonly name: string;
  /** The names from the resource down to here, joined by dots. */
  readonly path: string;
  readonly required: boolean;
  readonly computed: boolean;
  readonly configurable: boolean;
  /** A configuration may set it, and the state remembers it. */
  readonly settable: boolean;
}

export interface Leaf extends Placed {
  readonly kind: "leaf";
  readonly type: Type;
}

/** A nested block, a nested attribute, or the resource itself. */
export interface Container extends Placed {
  readonly kind: "block" | "nested";
  readonly nesting: Nesting;
  readonly repeats: boolean;
  readonly fields: readonly Field[];
}

/** A place in a resource's schema. Blocks and nested attributes are asked about in the same way. */
export type Field = Leaf | Container;

const below = (path: string, name: string): string => (path ? `${path}.${name}` : name);

function attributeFields(attributes: ByName<AttributeJson> | undefined, parent: string): Field[] {
  return Object.entries(attributes ?? {}).map(([name, attribute]) => {
    const { type, nested_type: nested, required = false, optional = false, computed = false } = attribute;
    const path = below(parent, name);
    // The legacy SDK calls `id` optional, but ignores what a configuration says of it.
    const configurable = required || (optional && path !== "id");
    const placed = { name, path, required, computed, configurable, settable: configurable && !attribute.write_only };
    if (!nested) return { ...placed, kind: "leaf", type: typeFromJson(type) };
    const nesting = nested.nesting_mode;
    const fields = attributeFields(nested.attributes, path);
    return { ...placed, kind: "nested", nesting, repeats: !isSingle(nesting), fields };
  });
}

function blockFields(schema: BlockJson, parent: string): Field[] {
  const nested = Object.entries(schema.block_types ?? {}).map(([name, described]): Container => {
    const { block, nesting_mode: nesting, min_items: least = 0, max_items: most } = described;
    const path = below(parent, name);
    let fields: Field[] | undefined;
    return {
      kind: "block",
      name,
      path,
      required: least > 0 || nesting === "group",
      computed: false,
      configurable: path !== "timeouts",
      settable: path !== "timeouts",
      nesting,
      repeats: !isSingle(nesting) && most !== 1,
      // Some schemas unfold into hundreds of thousands of places, of which few are visited.
      get fields() {
        fields ??= blockFields(block, path);
        return fields;
      },
    };
  });
  return [...attributeFields(schema.attributes, parent), ...nested];
}

export function rootOf(schema: BlockJson): Container {
  const placed = { name: "", path: "", required: true, computed: false, configurable: true, settable: true };
  return { ...placed, kind: "block", nesting: "single", repeats: false, fields: blockFields(schema, "") };
}

function opened(field: Field): Field {
  if (field.kind !== "leaf") return withObjectsOpened(field);
  const { type, ...placed } = field;
  if (typeof type === "string" || (type.kind !== "list" && type.kind !== "set")) return field;
  if (typeof type.element === "string" || type.element.kind !== "object") return field;
  const fields = [...type.element.attributes].map(([name, inner]) =>
    opened({ ...placed, name, path: below(field.path, name), required: false, type: inner }),
  );
  return { ...placed, kind: "nested", nesting: type.kind, repeats: true, fields };
}

/** The legacy SDK shows some of its blocks as lists of objects, and validates what is in them all the same. */
export function withObjectsOpened(container: Container): Container {
  let fields: Field[] | undefined;
  const { kind, name, path, required, computed, configurable, settable, nesting, repeats } = container;
  return {
    ...{ kind, name, path, required, computed, configurable, settable, nesting, repeats },
    get fields() {
      fields ??= container.fields.map(opened);
      return fields;
    },
  };
}

export const settableLeaves = ({ fields }: Container): Leaf[] =>
  fields.filter((field): field is Leaf => field.kind === "leaf" && field.settable);

export const settableContainers = ({ fields }: Container): Container[] =>
  fields.filter((field): field is Container => field.kind !== "leaf" && field.settable);

export function fieldAt(root: Container, path: string): Field | undefined {
  const step = (field: Field | undefined, name: string): Field | undefined =>
    field?.kind === "leaf" ? undefined : field?.fields.find((inner) => inner.name === name);
  return path.split(".").reduce(step, root);
}

/** The paths of the containers above `path`, the outermost first. */
export const pathsAbove = (path: string): string[] =>
  [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index));

const LARGE_SCHEMA_PLACES = 2000;

function placesIn({ attributes = {}, block_types = {} }: BlockJson): number {
  return Object.values(block_types).reduce((sum, { block }) => sum + placesIn(block), Object.keys(attributes).length);
}

/** Each question costs the provider time in proportion to the schema, and a large schema has more to ask about. */
export const isLarge = (schema: BlockJson): boolean => placesIn(schema) > LARGE_SCHEMA_PLACES;

/** Whether `path` is `outer` or lies inside it. */
export const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}.`);
