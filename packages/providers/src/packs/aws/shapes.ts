import type { Json } from "@tfsim/core/values/json.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { Mapping, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { CloudPlace } from "../../forms/cloud-forms.js";
import { fittedValue } from "../../generic/values.js";
import { entryOf } from "../../knowledge/model.js";
import type { Context } from "../../knowledge/pack.js";
import { textAt } from "./attributes.js";
import { placeOf } from "./place.js";
import { Guess, guess, type Shape, type Shapes, type Subject } from "./values/vocabulary.js";

const NAME_PREFIX = /^(\w*(?:name|identifier)|bucket|statement_id)_prefix$/;
const GENERATED_PREFIX = "terraform-";

/** A name that is left out is made from its prefix and 26 digits. A name that is given leaves the prefix empty. */
function namingShapes({ attributes }: BlockSchema): [string, Shape][] {
  return [...attributes].flatMap(([prefix, { computed }]): [string, Shape][] => {
    const name = NAME_PREFIX.exec(prefix)?.[1];
    if (!name || !computed || !attributes.get(name)?.computed) return [];
    return [
      [prefix, ({ value }) => (textAt(value, name) ? "" : GENERATED_PREFIX)],
      [name, ({ value, text }) => (textAt(value, prefix) ?? GENERATED_PREFIX) + text("{digits:26}")],
    ];
  });
}

function expanded(json: Json, text: Subject["text"]): Json {
  if (typeof json === "string") return text(json);
  if (typeof json !== "object" || json === null) return json;
  if (Array.isArray(json)) return json.map((item) => expanded(item, text));
  return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, expanded(item, text)]));
}

const PLACE_NAMES = /\{(account|region|partition|dns)\}/g;

/** Gives one type's unknown attributes their values. Those that have no shape are left to the generic provider. */
export class Shaper {
  #ordered: readonly (readonly [string, Shape])[] | undefined;

  constructor(private readonly shapes: Shapes) {}

  knows(attribute: string): boolean {
    const shape = entryOf(this.shapes, attribute);
    return shape === undefined ? attribute === "region" || attribute === "owner_id" : !(shape instanceof Guess);
  }

  decide(planned: Mapping, context: Context): Mapping {
    const { settings, schema } = context;
    const place = placeOf(planned, settings);
    const values: Value[] = [...planned.values];
    // A view of `values` as they are decided.
    const value = new Mapping("object", planned.keys, values, "dynamic");
    const text = (template: string): string =>
      context.generate(
        template.replace(PLACE_NAMES, (_all, name: keyof CloudPlace) => place[name]),
        value,
      );
    const subject: Subject = { value, settings, text, ...place };
    for (const [name, shape] of this.#inOrder(schema)) {
      const position = planned.keys.indexOf(name);
      const unknown = values[position];
      if (!(unknown instanceof Unknown)) continue;
      const plain = typeof shape === "function" ? shape(subject) : expanded(shape, text);
      if (plain !== undefined) values[position] = fittedValue(fromPlain(plain), unknown.type) ?? unknown;
    }
    return new Mapping("object", planned.keys, values, "dynamic");
  }

  #inOrder(schema: BlockSchema): readonly (readonly [string, Shape])[] {
    this.#ordered ??= [
      ...namingShapes(schema).filter(([name]) => !Object.hasOwn(this.shapes, name)),
      // Other shapes are built on the name, which a data source may be found without.
      ...Object.entries(Object.hasOwn(this.shapes, "name") ? {} : { name: "name-{hex:8}" }),
      ...Object.entries(this.shapes).map(([name, shape]) => [name, guess(shape).shape] as const),
    ].filter(([name]) => schema.attributes.has(name) || schema.blocks.has(name));
    return this.#ordered;
  }
}
