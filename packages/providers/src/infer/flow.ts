import type { Type } from "@tfsim/core/values/type.js";
import { type Hint, Usage } from "./usage.js";

// An expression's value, reduced to which parts of which types may be in it. Taking one apart records the use.

/** A list, set or map of anything. */
class Collection {
  constructor(readonly elements: Flow) {}
}

/** An object whose attributes are known by name. */
export class Structure {
  constructor(
    readonly names: readonly string[],
    readonly get: (name: string) => Flow,
  ) {}
}

/** All that a value may be. Empty when it holds nothing of any resource. */
export type Flow = readonly (Usage | Collection | Structure)[];

export const NOTHING: Flow = [];

/** Bounds the work on a configuration that doubles its values at every step. */
const MAX_ALTERNATIVES = 256;

export const union = (flows: readonly Flow[]): Flow => [...new Set(flows.flat())].slice(0, MAX_ALTERNATIVES);

export const collectionOf = (elements: Flow): Flow => (elements.length === 0 ? NOTHING : [new Collection(elements)]);

export function structureOf(attributes: ReadonlyMap<string, Flow>): Flow {
  const names = [...attributes].filter(([, flow]) => flow.length > 0).map(([name]) => name);
  return names.length === 0 ? NOTHING : [new Structure(names, (name) => attributes.get(name) ?? NOTHING)];
}

export function attributeOf(flow: Flow, name: string): Flow {
  return union(
    flow.map((source) => {
      if (source instanceof Collection) return source.elements;
      if (source instanceof Structure) return source.get(name);
      const part = source.part(name);
      part.isRead = true;
      return [part];
    }),
  );
}

/** `index` is the position, when it is written as a literal. */
export function elementsOf(flow: Flow, index = 0): Flow {
  return union(
    flow.map((source) => {
      if (source instanceof Collection) return source.elements;
      if (source instanceof Structure) return union(source.names.map(source.get));
      if (source.isWholeObject) return NOTHING;
      source.length = Math.max(source.length, index + 1);
      return [source.each()];
    }),
  );
}

/** What a splat goes over: a value that is not a list counts as its own single element. */
export function splatted(flow: Flow): Flow {
  const isSingle = (source: Flow[number]): boolean =>
    source instanceof Structure || (source instanceof Usage && source.isWholeObject);
  return union(flow.map((source) => (isSingle(source) ? [source] : elementsOf([source]))));
}

/** The elements of nested lists, at whatever depth they stop being lists. */
export function leavesOf(flow: Flow): Flow {
  return union(
    flow.map((source) => {
      if (source instanceof Collection) return leavesOf(source.elements);
      return source instanceof Usage && source.element ? [source.element] : [source];
    }),
  );
}

export function decodedFrom(flow: Flow): Flow {
  return flow
    .filter((source) => source instanceof Usage)
    .map((usage) => {
      usage.decoded ??= new Usage();
      return usage.decoded;
    });
}

export function hint(flow: Flow, kind: Hint): void {
  for (const source of flow) if (source instanceof Usage) source.hints.add(kind);
}

/** Records what converting to a type needs. */
export function demand(flow: Flow, type: Type): void {
  if (flow.length === 0 || type === "dynamic") return;
  if (typeof type === "string") {
    hint(flow, type);
  } else if (type.kind === "object") {
    for (const [name, part] of type.attributes) if (!type.optional?.has(name)) demand(attributeOf(flow, name), part);
  } else if (type.kind === "tuple") {
    hint(flow, "list");
  } else {
    hint(flow, type.kind === "map" ? "map" : "list");
    demand(elementsOf(flow), type.element);
  }
}
