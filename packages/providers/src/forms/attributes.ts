import { elementsOf } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";

/** An object, or a view of one whose attributes are decided as they are asked for. */
export type Attributes = Pick<Mapping, "get">;

/** Nothing for an attribute that is null, unknown or empty, which providers treat alike. */
export function textAt(value: Attributes | undefined, name: string): string | undefined {
  const text = unmark(value?.get(name) ?? "");
  return typeof text === "string" && text !== "" ? text : undefined;
}

export function itemsAt(value: Attributes, name: string): readonly Value[] {
  const collection = value.get(name);
  return collection === undefined ? [] : elementsOf(unmark(collection));
}

export const textsAt = (value: Attributes, name: string): string[] =>
  itemsAt(value, name).filter((item) => typeof item === "string");

export const blocksAt = (value: Attributes, name: string): Mapping[] =>
  itemsAt(value, name).filter((item) => item instanceof Mapping);

/** A single block, whether the schema makes it an object or a list of one. */
export function blockAt(value: Attributes, name: string): Mapping | undefined {
  const block = value.get(name);
  return block instanceof Mapping ? block : blocksAt(value, name)[0];
}
