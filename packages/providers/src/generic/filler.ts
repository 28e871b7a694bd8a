import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { Mapping, Null, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Attributes } from "../forms/attributes.js";
import type { CloudPlace } from "../forms/cloud-forms.js";
import { placeOf } from "../forms/clouds.js";
import type { Path } from "../knowledge/model.js";
import type { Draws } from "./draws.js";
import type { Field, Layout } from "./layout.js";
import { plausible, type Subject } from "./plausible.js";
import { compileJson, compileTemplate, hasPlaceholder, type Sources, type Template } from "./template.js";
import { fitted, mapObjects, mapValues, zeroOf } from "./values.js";

type Inventor = (sources: Sources) => Value;

/** Decides the unknown values of one type's objects. */
export class Filler {
  readonly #inventors = new Map<Field, Inventor>();
  readonly #templates = new Map<string, Template>();
  readonly #idPosition: number;

  constructor(
    private readonly layout: Layout,
    private readonly subject: Subject,
    /** A template with the shape in which the module reads an attribute. */
    private readonly asRead: (path: Path) => Json | undefined,
  ) {
    this.#idPosition = layout.keys.indexOf("id");
  }

  generate(text: string, value: Attributes, draws: Draws, request: Sources["request"]): string {
    const template = this.#templates.get(text) ?? compileTemplate(text);
    // A pack may build templates from values, so the cache is bounded.
    if (this.#templates.size < 256) this.#templates.set(text, template);
    return template(this.#sources(value, draws, request));
  }

  #sources(value: Attributes, draws: Draws, request: Sources["request"]): Sources {
    const place = (): CloudPlace => placeOf(this.subject.type, value, request.settings);
    return { draws, request, place, attribute: (name) => value.get(name) };
  }

  fill(planned: Mapping, draws: Draws, request: Sources["request"]): Mapping {
    const { keys, fields } = this.layout;
    const values = [...planned.values];
    const decide = (position: number): Value | undefined => {
      const [value, field] = [values[position], fields[position]];
      if (!field || !(value instanceof Unknown)) return value;
      // A template that names its own attribute, even by way of another, finds it empty.
      values[position] = field.unset;
      values[position] = this.#invent(field, sources);
      return values[position];
    };
    const sources = this.#sources({ get: (name) => decide(keys.indexOf(name)) }, draws, request);
    // The id takes the first draws, which differ for every object.
    decide(this.#idPosition);
    for (let position = 0; position < fields.length; position++) {
      values[position] = this.#fillWithin(fields[position] as Field, decide(position) as Value, sources);
    }
    return new Mapping("object", keys, values, "dynamic");
  }

  #fillWithin({ nested }: Field, value: Value, sources: Sources): Value {
    if (!nested || isWhollyKnown(value)) return value;
    return mapObjects(value, nested.nesting, (element) =>
      mapValues(element, (part, position) => {
        const field = nested.layout.fields[position] as Field;
        return part instanceof Unknown ? this.#invent(field, sources) : this.#fillWithin(field, part, sources);
      }),
    );
  }

  #invent(field: Field, sources: Sources): Value {
    let inventor = this.#inventors.get(field);
    if (!inventor) {
      const { template = this.#templateAsRead(field) } = field;
      inventor = inventorOf({ ...field, template }, this.subject);
      this.#inventors.set(field, inventor);
    }
    return inventor(sources);
  }

  /** Where the schema leaves a value's shape or keys open, the module's own use of it decides them. */
  #templateAsRead({ type, configurable, path }: Field): Json | undefined {
    if (type === "dynamic") return this.asRead(path);
    if (typeof type !== "object" || type.kind !== "map" || configurable) return undefined;
    const read = this.asRead(path);
    if (typeof read !== "object" || read === null || Array.isArray(read)) return undefined;
    const fitting = (key: string, entry: Json): Json =>
      fitted(entry, type.element) === undefined ? plausible(key, type.element, this.subject) : entry;
    return Object.fromEntries(Object.entries(read).map(([key, entry]) => [key, fitting(key, entry)]));
  }
}

function templateOf(field: Field, subject: Subject): Json {
  const { name, type, nested, template } = field;
  if (template !== undefined) return template;
  if (!nested || nested.nesting === "map") return plausible(name, type, subject);
  const parts = nested.layout.fields.map((part): [string, Json] => {
    const isLeftOut = part.writeOnly || (part.isBlock && !part.computed);
    return [part.name, isLeftOut ? (part.unset instanceof Null ? null : []) : templateOf(part, subject)];
  });
  const element = Object.fromEntries(parts);
  return nested.nesting === "list" || nested.nesting === "set" ? [element] : element;
}

function inventorOf(field: Field, subject: Subject): Inventor {
  const { type, unset } = field;
  const isCollectionLeftUnset = typeof type === "object" && field.configurable && !field.isBlock;
  if (isCollectionLeftUnset && field.template === undefined) {
    const empty = zeroOf(type);
    if (empty !== undefined) return () => empty;
  }
  const template = templateOf(field, subject);
  if (typeof template === "string" && (type === "string" || type === "dynamic")) return compileTemplate(template);
  if (!hasPlaceholder(template)) {
    const constant = fitted(template, type) ?? unset;
    return () => constant;
  }
  const expand = compileJson(template);
  return (sources) => fitted(expand(sources), type) ?? unset;
}

/** The object with its `unset_as_zero` attributes as they are stored. */
export function withZeros(layout: Layout, value: Mapping): Mapping {
  if (!layout.hasZeros) return value;
  return mapValues(value, (part, position) => {
    const { zero, nested } = layout.fields[position] as Field;
    if (part instanceof Null) return zero ?? part;
    return nested ? mapObjects(part, nested.nesting, (element) => withZeros(nested.layout, element)) : part;
  });
}
