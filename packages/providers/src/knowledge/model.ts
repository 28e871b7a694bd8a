// A model file, as it is written. It says what a provider's schema does not. See docs/models.md.

import type { Json } from "@tfsim/core/values/json.js";
import type { ValidationModel } from "../validation/validation-model.js";
import type { FamilyModel, RulesModel } from "./rule-models.js";

export type ByName<T> = { readonly [name: string]: T };

/** An attribute, as `terraform providers schema -json` gives it. */
export interface AttributeJson {
  readonly type?: Json;
  readonly nested_type?: { readonly nesting_mode: NestingJson; readonly attributes?: ByName<AttributeJson> };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly write_only?: boolean;
}

export type NestingJson = "single" | "group" | "list" | "set" | "map";

export interface NestedBlockJson {
  readonly nesting_mode: NestingJson;
  readonly block: BlockJson;
  readonly min_items?: number;
  readonly max_items?: number;
}

/** A block, as `terraform providers schema -json` gives it. */
export interface BlockJson {
  readonly attributes?: ByName<AttributeJson>;
  readonly block_types?: ByName<NestedBlockJson>;
}

/** Names joined by dots, with no indexes: `disk.size` is the `size` of every `disk` block. */
export type Path = string;

export interface ParameterJson {
  readonly name: string;
  readonly type: Json;
  readonly is_nullable?: boolean;
}

/** A function's signature, as `terraform providers schema -json` gives it. */
export interface FunctionJson {
  readonly parameters?: readonly ParameterJson[];
  readonly variadic_parameter?: ParameterJson;
  readonly return_type: Json;
}

export interface ProviderModel {
  /** The release of the provider that was learned from, such as `6.46.0`. */
  readonly version?: string;
  readonly functions?: ByName<FunctionJson>;
  readonly schema?: BlockJson;
  /** Settings that must be known and not empty for the provider to configure. */
  readonly requires?: readonly string[];
}

export interface ReferenceModel {
  readonly type: string;
  /** The attribute that the other object is named by. The default is `id`. */
  readonly by?: string;
  /** A value that names no live object is accepted, as something that exists outside the simulation. */
  readonly outside?: boolean;
}

/** What resources, data sources and ephemeral resources have in common. */
export interface TypeModel {
  readonly schema?: BlockJson;
  /** What an attribute holds when the configuration leaves it null. Known at plan. */
  readonly defaults?: Readonly<Record<Path, Json>>;
  /**
   * What a computed attribute or block holds after apply. Strings in it are templates: `{hex:N}`, `{digits:N}`,
   * `{letters:N}`, `{upper:N}`, `{uuid}`, `{time}`, `{ATTRIBUTE}` and `{provider.SETTING}`.
   */
  readonly computed?: Readonly<Record<Path, Json>>;
  /** What the provider refuses in a configuration. */
  readonly validation?: ValidationModel;
}

export interface ResourceModel extends TypeModel, RulesModel {
  /** Paths whose change replaces the object; the others update in place. `NAME.#` is the number of such blocks. */
  readonly force_new?: readonly Path[];
  /** Paths of which it is not known whether a change replaces. They update in place, as an assumption. */
  readonly undecided?: readonly Path[];
  /** The attributes of the provider's identity schema, which together tell one object from every other. */
  readonly identity?: readonly string[];
  /** Attributes whose values together may belong to one live object only, or several such lists. */
  readonly unique?: readonly string[] | readonly (readonly string[])[];
  /** From a string, or a list or set of strings, to the type of the live objects that it must name. */
  readonly references?: Readonly<Record<Path, string | ReferenceModel>>;
  /** Paths whose empty collection is stored as null. */
  readonly empty_as_null?: readonly Path[];
  /** Paths that, left unset, are null in the plan and `""`, `0`, `false` or empty once applied. */
  readonly unset_as_zero?: readonly Path[];
  /** Blocks that, left out, are unknown until the object is created, and then keep their value. */
  readonly computed_blocks?: readonly Path[];
  /** As on the legacy SDK, a plan sees no difference between null and `""`, `0`, `false` or an empty collection. */
  readonly legacy?: boolean;
}

export interface DataModel extends TypeModel {
  /** The type of the live object that the data source looks up. It fails if there is none. */
  readonly finds?: string;
  /** The attributes that it is looked up by. The default is `id`. */
  readonly by?: readonly string[];
}

export interface VariableModel {
  /** The only value that `check` gives the variable. */
  readonly value?: Json;
  /** The values that `check` chooses among. */
  readonly values?: readonly Json[];
}

export interface EnvironmentModel {
  /** Later ones win. */
  readonly var_files?: readonly string[];
  readonly workspace?: string;
}

export const SEVERITY_SETTINGS = ["error", "warning", "note", "off"] as const;
export const FAIL_LEVELS = ["error", "warning", "note", "never"] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

/** The keys of a model that hold types. */
export type Section = "resources" | "data" | "ephemeral";

export const MODEL_VERSION = 1;

export interface Model {
  readonly $schema?: string;
  readonly version?: typeof MODEL_VERSION;
  /** By the provider's type (`aws`) or its source (`hashicorp/aws`). */
  readonly providers?: ByName<ProviderModel>;
  readonly resources?: ByName<ResourceModel>;
  readonly families?: readonly FamilyModel[];
  readonly data?: ByName<DataModel>;
  readonly ephemeral?: ByName<TypeModel>;
  /** From a registry or git source to a folder, relative to the model file. `readModel` makes the folders absolute. */
  readonly modules?: ByName<string>;
  readonly variables?: ByName<VariableModel>;
  /** From the address of a data source, or of one instance of it, to attributes of its answer. */
  readonly answers?: ByName<ByName<Json>>;
  /** Addresses of modules, resources or instances whose objects hold data, whatever their type. */
  readonly keep?: readonly string[];
  /** The same for those that serve, and so must always have a live object. */
  readonly available?: readonly string[];
  /** By property: the severity of its findings, or `off` for none. */
  readonly severity?: ByName<(typeof SEVERITY_SETTINGS)[number]>;
  /** The least severity that fails a run. The default is `error`. */
  readonly fail_on?: FailLevel;
  /** The baseline, relative to the model file. `readModel` makes it absolute, like the paths below. */
  readonly baseline?: string;
  /** Globs for the folders that `--recursive` passes over, with all below them. */
  readonly exclude?: readonly string[];
  /** The environments of the stack in the model file's folder, in place of those that are found. */
  readonly environments?: ByName<EnvironmentModel>;
}

/** A provider's entry goes by its source, or else by its type. */
export const providerEntryOf = <T>(entries: ByName<T> | undefined, source: string): T | undefined =>
  entryOf(entries, source) ?? entryOf(entries, source.slice(source.indexOf("/") + 1));

/** An entry of parsed JSON, where `constructor` is a name like any other. */
export function entryOf<T>(record: ByName<T> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
