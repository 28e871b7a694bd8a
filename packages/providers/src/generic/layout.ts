import { emptyObject, impliedType } from "@tfsim/core/eval/body/implied.js";
import type { Json } from "@tfsim/core/values/json.js";
import type { BlockSchema, Nesting } from "@tfsim/core/values/schema.js";
import type { Type } from "@tfsim/core/values/type.js";
import { Unknown, type Value } from "@tfsim/core/values/value.js";
import { entryOf, type Path, type ResourceModel } from "../knowledge/model.js";
import { equivalenceAt } from "./equivalence.js";
import { fitted, zeroOf } from "./values.js";

/** An attribute or a block type, with all that the schema and the model say of it. */
export interface Field {
  readonly name: string;
  readonly path: Path;
  readonly type: Type;
  readonly isBlock: boolean;
  readonly configurable: boolean;
  readonly computed: boolean;
  readonly writeOnly: boolean;
  /** What the configuration holds when it is not written. */
  readonly unset: Value;
  readonly unknown: Unknown;
  readonly default: Value | undefined;
  /** From the model's `computed` key. */
  readonly template: Json | undefined;
  readonly emptyAsNull: boolean;
  /** What it holds once applied if it is left unset, when that is not null. */
  readonly zero: Value | undefined;
  /** Whether the provider sees no difference between two values that are not identical. */
  readonly isEquivalent: ((before: Value, after: Value) => boolean) | undefined;
  readonly nested: Nested | undefined;
}

export interface Nested {
  readonly nesting: Nesting;
  readonly layout: Layout;
}

/** A schema and a model in one, worked out once for a type. Fields are in the order of an object's values. */
export interface Layout {
  readonly keys: readonly string[];
  readonly fields: readonly Field[];
  readonly legacy: boolean;
  /** A field here or further down has a `zero`. */
  readonly hasZeros: boolean;
}

const NO_BLOCKS: BlockSchema["blocks"] = new Map();

export function layoutOf(schema: BlockSchema, model: ResourceModel, prefix = ""): Layout {
  const { keys, values } = emptyObject(schema);
  const types = impliedType(schema).attributes;
  const fields = keys.map((name, position): Field => {
    const path = prefix + name;
    const unset = values[position] as Value;
    const type = types.get(name) as Type;
    const attribute = schema.attributes.get(name);
    const inner = attribute?.nested
      ? { nesting: attribute.nested.nesting, block: { attributes: attribute.nested.attributes, blocks: NO_BLOCKS } }
      : schema.blocks.get(name);
    const given = entryOf(model.defaults, path);
    const template = entryOf(model.computed, path);
    return {
      name,
      path,
      type,
      isBlock: !attribute,
      configurable: !attribute || Boolean(attribute.optional || attribute.required),
      computed: Boolean(attribute ? attribute.computed : model.computed_blocks?.includes(path)),
      writeOnly: Boolean(attribute?.writeOnly),
      unset,
      unknown: new Unknown(type),
      default: given === undefined ? undefined : fitted(given, type),
      template,
      emptyAsNull: Boolean(model.empty_as_null?.includes(path)),
      zero: model.unset_as_zero?.includes(path) ? zeroOf(type) : undefined,
      isEquivalent: inner ? undefined : equivalenceAt(model.equivalent, path),
      nested: inner && { nesting: inner.nesting, layout: layoutOf(inner.block, model, `${path}.`) },
    };
  });
  const hasZeros = fields.some(({ zero, nested }) => zero !== undefined || nested?.layout.hasZeros);
  return { keys, fields, legacy: Boolean(model.legacy), hasZeros };
}

export function fieldOf(layout: Layout, name: string): Field | undefined {
  return layout.fields[layout.keys.indexOf(name)];
}

export function fieldAt(layout: Layout, path: Path): Field | undefined {
  const [name = "", ...rest] = path.split(".");
  const field = fieldOf(layout, name);
  return rest.length === 0 ? field : field?.nested && fieldAt(field.nested.layout, rest.join("."));
}
