import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { fromPlain, type Json } from "@tfsim/core/values/json.js";
import { Mapping, Null, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Attributes } from "../forms/attributes.js";
import { within } from "../forms/by-name.js";
import type { CloudPlace } from "../forms/cloud-forms.js";
import { formsOf, placeOf } from "../forms/clouds.js";
import { Guess, guess, type Shape, type Shapes } from "../forms/shapes.js";
import { entryOf, type Path } from "../knowledge/model.js";
import type { Draws } from "./draws.js";
import type { Field, Layout } from "./layout.js";
import { type InventedFor, plausible } from "./plausible.js";
import { compileJson, compileTemplate, hasPlaceholder, type Sources, type Template } from "./template.js";
import { fitted, fittedValue, mapObjects, mapValues, zeroOf } from "./values.js";

type Inventor = (sources: Sources) => Value;

/** Decides the unknown values of one type's objects. */
export class Filler {
  readonly #inventors = new Map<Field, Inventor>();
  readonly #templates = new Map<string, Template>();
  readonly #idPosition: number;
  readonly #shapes: Shapes;
  /** By position. A lookup tells the arguments that it was not given, such as its project. */
  readonly #fillsNull: readonly boolean[];

  constructor(
    private readonly layout: Layout,
    private readonly subject: InventedFor,
    /** A template with the shape in which the module reads an attribute. */
    private readonly asRead: (path: Path) => Json | undefined,
  ) {
    this.#idPosition = layout.keys.indexOf("id");
    const computed = layout.fields.flatMap((field) => (field.computed ? field.name : []));
    this.#shapes = formsOf(subject.type).shapesOf?.({ ...subject, computed }) ?? {};
    this.#fillsNull = layout.keys.map((name) => subject.section === "data" && this.knows(name));
  }

  /** Whether the cloud's conventions tell this value, so that it is no guess. */
  knows(path: Path): boolean {
    const shape = entryOf(this.#shapes, path);
    return shape !== undefined && !(shape instanceof Guess);
  }

  generate(text: string, value: Attributes, draws: Draws, request: Sources["request"]): string {
    return this.#compiled(text)(this.#sources(value, draws, request));
  }

  #compiled(text: string): Template {
    const template = this.#templates.get(text) ?? compileTemplate(text);
    // A pack may build templates from values, so the cache is bounded.
    if (this.#templates.size < 256) this.#templates.set(text, template);
    return template;
  }

  #sources(value: Attributes, draws: Draws, request: Sources["request"]): Sources {
    const place = (): CloudPlace => placeOf(this.subject.type, value, request.settings);
    return { draws, request, place, attribute: (name) => value.get(name) };
  }

  fill(planned: Mapping, draws: Draws, request: Sources["request"]): Mapping {
    const { keys, fields } = this.layout;
    const values = [...planned.values];
    const isTaken = new Uint8Array(fields.length);
    const decide = (position: number): Value | undefined => {
      const [value, field] = [values[position], fields[position]];
      if (!field || value === undefined || isTaken[position]) return value;
      isTaken[position] = 1;
      const isOpen = value instanceof Unknown || (this.#fillsNull[position] && value instanceof Null);
      // A template that names its own attribute, even by way of another, finds it empty.
      if (isOpen) values[position] = field.unset;
      values[position] = isOpen ? this.#invent(field, sources) : this.#fillWithin(field, value, sources);
      return values[position];
    };
    const sources = this.#sources({ get: (name) => decide(keys.indexOf(name)) }, draws, request);
    // The id takes the first draws, which differ for every object.
    decide(this.#idPosition);
    for (let position = 0; position < fields.length; position++) decide(position);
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
      inventor = this.#inventorOf(field);
      this.#inventors.set(field, inventor);
    }
    return inventor(sources);
  }

  #shapeOf({ template, path }: Field): Shape | undefined {
    const known = template === undefined ? entryOf(this.#shapes, path) : undefined;
    return known === undefined ? undefined : guess(known).shape;
  }

  /** The model's template, or else the cloud's. A data source or an inferred schema may lack what that names. */
  #knownTemplate(field: Field): Json | undefined {
    const shape = this.#shapeOf(field);
    if (shape === undefined || typeof shape === "function") return field.template;
    const has = (name: string): boolean => this.layout.keys.includes(name);
    return typeof shape === "string" ? within(formsOf(this.subject.type), shape, has) : shape;
  }

  #wholeTemplate(field: Field): Json {
    const { name, type, nested } = field;
    const known = this.#knownTemplate(field);
    if (known !== undefined) return known;
    if (!nested || nested.nesting === "map") return plausible(name, type, this.subject);
    const parts = nested.layout.fields.map((part): [string, Json] => {
      const isLeftOut = part.writeOnly || (part.isBlock && !part.computed);
      return [part.name, isLeftOut ? (part.unset instanceof Null ? null : []) : this.#wholeTemplate(part)];
    });
    const element = Object.fromEntries(parts);
    return nested.nesting === "list" || nested.nesting === "set" ? [element] : element;
  }

  #inventorOf(field: Field): Inventor {
    const known = this.#knownTemplate(field);
    const template = known === undefined ? this.#templateAsRead(field) : known;
    const isCollectionLeftUnset = typeof field.type === "object" && field.configurable && !field.isBlock;
    const empty = isCollectionLeftUnset && template === undefined ? zeroOf(field.type) : undefined;
    const otherwise: Inventor =
      empty === undefined
        ? inventorOf(template === undefined ? this.#wholeTemplate(field) : template, field)
        : () => empty;
    const shape = this.#shapeOf(field);
    if (typeof shape !== "function") return otherwise;
    return (sources) => {
      const plain = shape({
        ...sources.place(),
        value: { get: sources.attribute },
        settings: sources.request.settings,
        text: (text) => this.#compiled(text)(sources),
      });
      return (plain === undefined ? plain : fittedValue(fromPlain(plain), field.type)) ?? otherwise(sources);
    };
  }

  /** Where the schema leaves a value's shape or keys open, the module's own use of it decides them. */
  #templateAsRead({ type, configurable, path, nested }: Field): Json | undefined {
    // A block has no one type if any of its attributes has none, but it still has its own layout.
    if (nested) return undefined;
    if (type === "dynamic" || path === "id") return this.asRead(path);
    if (typeof type !== "object" || type.kind !== "map" || configurable) return undefined;
    const read = this.asRead(path);
    if (typeof read !== "object" || read === null || Array.isArray(read)) return undefined;
    const fitting = (key: string, entry: Json): Json =>
      fitted(entry, type.element) === undefined ? plausible(key, type.element, this.subject) : entry;
    return Object.fromEntries(Object.entries(read).map(([key, entry]) => [key, fitting(key, entry)]));
  }
}

function inventorOf(template: Json, { type, unset }: Field): Inventor {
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
