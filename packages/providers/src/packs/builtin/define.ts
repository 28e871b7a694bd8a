import type { Json } from "@tfsim/core/values/json.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, Null, Unknown, type Value } from "@tfsim/core/values/value.js";
import { mapValues } from "../../generic/values.js";
import {
  type AttributeJson,
  type BlockJson,
  type ByName,
  type DataModel,
  entryOf,
  type ResourceModel,
  type TypeModel,
} from "../../knowledge/model.js";
import type { Pack, PackedType, ReadBehaviour, ResourceBehaviour } from "../../knowledge/pack.js";
import { Refusal } from "../../provider.js";

// The vocabulary in which the built-in providers are written.

export const STRING_LIST: Json = ["list", "string"];
export const STRING_MAP: Json = ["map", "string"];

export const required = (type: Json = "string"): AttributeJson => ({ type, required: true });
export const optional = (type: Json = "string"): AttributeJson => ({ type, optional: true });
export const computed = (type: Json = "string"): AttributeJson => ({ type, computed: true });
export const defaulted = (type: Json = "string"): AttributeJson => ({ type, optional: true, computed: true });
export const secret = (attribute: AttributeJson): AttributeJson => ({ ...attribute, sensitive: true });

/** The same attribute under each of several names. */
export const alike = (names: readonly string[], attribute: AttributeJson): ByName<AttributeJson> =>
  Object.fromEntries(names.map((name) => [name, attribute]));

/** The names of what can be written in a block. */
export const argumentsOf = ({ attributes = {}, block_types: blocks = {} }: BlockJson): string[] => [
  ...Object.keys(attributes).filter((name) => attributes[name]?.optional || attributes[name]?.required),
  ...Object.keys(blocks),
];

export type Resource = PackedType<ResourceModel, ResourceBehaviour>;
export type DataSource = PackedType<DataModel, ReadBehaviour>;

/** Its code gives every computed attribute the shape of a real one. */
export const REALISTIC = { realistic: (): boolean => true };

export const IN_STATE = { ...REALISTIC, stateOnly: true };

interface Contents {
  /** The release that it follows. */
  readonly version?: string;
  readonly settings?: BlockJson;
  readonly resources?: ByName<Resource>;
  readonly data?: ByName<DataSource>;
  readonly ephemeral?: ByName<PackedType<TypeModel, ReadBehaviour>>;
}

export function packOf({ version, settings = {}, resources, data, ephemeral }: Contents): Pack {
  return {
    exhaustive: true,
    provider: () => ({ version, schema: settings }),
    resource: (type) => entryOf(resources, type),
    data: (type) => entryOf(data, type),
    ephemeral: (type) => entryOf(ephemeral, type),
  };
}

/** Each gives nothing for an attribute that is null or unknown. */
export function textIn(object: Mapping, name: string): string | undefined {
  const value = object.get(name);
  return typeof value === "string" ? value : undefined;
}

export function numberIn(object: Mapping, name: string): number | undefined {
  const value = object.get(name);
  return value instanceof Num ? value.value : undefined;
}

export const isUnknownIn = (object: Mapping, name: string): boolean => object.get(name) instanceof Unknown;

function setWhere(object: Mapping, values: ByName<Json | Value>, isOpen: (value: Value) => boolean): Mapping {
  return mapValues(object, (value, position) => {
    const given = isOpen(value) ? entryOf(values, object.keys[position] as string) : undefined;
    return given === undefined ? value : fromPlain(given);
  });
}

/** Sets those of these attributes that the object has. */
export const setting = (object: Mapping, values: ByName<Json | Value>): Mapping => setWhere(object, values, () => true);

/** Sets those of these attributes that are still unknown. */
export const deciding = (object: Mapping, values: ByName<Json | Value>): Mapping =>
  setWhere(object, values, (value) => value instanceof Unknown);

export const invalid = (detail: string, ...paths: string[]): Refusal => new Refusal("invalid", detail, { paths });

/** Refuses a configuration that is known to set none of these, or more than `most`. */
export function checkChoice(config: Mapping, names: readonly string[], most = 1): Refusal | undefined {
  if (names.some((name) => isUnknownIn(config, name))) return undefined;
  const given = names.filter((name) => !(config.get(name) instanceof Null)).length;
  if (given >= 1 && given <= most) return undefined;
  return invalid(`Set ${most === 1 ? "exactly" : "at least"} one of ${names.join(", ")}.`, ...names);
}

/** For `keepers` and `triggers` that ignore entries whose value is null. */
export function differsBeyondNulls(before: Value, after: Value): boolean {
  if (after instanceof Unknown) return true;
  const entries = (map: Value) =>
    new Map(map instanceof Mapping ? map.entries().filter(([, value]) => !(value instanceof Null)) : []);
  const [old, now] = [entries(before), entries(after)];
  return old.size !== now.size || [...now].some(([key, value]) => old.get(key) !== value);
}

export const plainObject = (values: ByName<Json>): Mapping => fromPlain(values) as Mapping;
