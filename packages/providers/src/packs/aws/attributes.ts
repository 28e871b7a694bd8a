import { elementsOf } from "@tfsim/core/values/inspect.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";

/** Nothing for an attribute that is null, unknown or empty, which the AWS provider treats alike. */
export function textAt(value: Mapping | undefined, name: string): string | undefined {
  const text = value?.get(name);
  return typeof text === "string" && text !== "" ? text : undefined;
}

export function itemsAt(value: Mapping, name: string): readonly Value[] {
  const collection = value.get(name);
  return collection === undefined ? [] : elementsOf(collection);
}

export const textsAt = (value: Mapping, name: string): string[] =>
  itemsAt(value, name).filter((item) => typeof item === "string");

export const blocksAt = (value: Mapping, name: string): Mapping[] =>
  itemsAt(value, name).filter((item) => item instanceof Mapping);
