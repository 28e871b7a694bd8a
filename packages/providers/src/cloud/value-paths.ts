import { remembering } from "@tfsim/core/cached.js";
import { mapElements, tuple, withAttributes } from "@tfsim/core/values/build.js";
import { int } from "@tfsim/core/values/number.js";
import type { Type } from "@tfsim/core/values/type.js";
import { Mapping, NULL, Null, Sequence, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Layout } from "../generic/layout.js";
import { COUNT, typeAtPath } from "../generic/paths.js";
import { fittedValue } from "../generic/values.js";
import { fitsPattern } from "../knowledge/name-pattern.js";
import type { NamePattern } from "../knowledge/rule-language.js";

export const stepsOf: (path: string) => readonly string[] = remembering((path) => path.split("."));

/** What a path leads to, as it is: once for each block on the way. An unknown on the way stands for all below it. */
export function wholeValuesAt(value: Value | undefined, steps: readonly string[], depth = 0): Value[] {
  const step = steps[depth];
  if (value === undefined) return [];
  if (step === undefined || value instanceof Unknown) return [value];
  if (step === COUNT) {
    if (value instanceof Mapping) return [int(value.kind === "map" ? value.keys.length : 1)];
    return [int(value instanceof Sequence ? value.items.length : 0)];
  }
  if (value instanceof Sequence) return value.items.flatMap((item) => wholeValuesAt(item, steps, depth));
  if (!(value instanceof Mapping)) return [];
  const entry = value.get(step);
  if (entry !== undefined || value.kind === "object") return wholeValuesAt(entry, steps, depth + 1);
  return value.values.flatMap((item) => wholeValuesAt(item, steps, depth));
}

/** Lists and sets give their elements. Null and `""` give nothing. */
export function flattened(value: Value): Value[] {
  if (value instanceof Sequence) return value.items.flatMap(flattened);
  return value === "" || value instanceof Null ? [] : [value];
}

/** The object with what a path leads to changed, in each block on the way. The very same one if nothing changes. */
export function changedAt(value: Value, steps: readonly string[], change: (value: Value) => Value): Value {
  const [step, ...rest] = steps;
  if (step === undefined) return change(value);
  if (value instanceof Sequence) {
    const items = value.items.map((item) => changedAt(item, steps, change));
    if (items.every((item, at) => item === value.items[at])) return value;
    return mapElements(value, (_, at) => items[at as number] as Value);
  }
  const before = value instanceof Mapping ? value.get(step) : undefined;
  if (before === undefined) return value;
  const after = changedAt(before, rest, change);
  return after === before ? value : withAttributes(value as Mapping, [[step, after]]);
}

/** The strings that a configuration can write at paths that fit. Maps, such as tags, and the `id` are left out. */
export function stringsFitting(object: Mapping, layout: Layout | undefined, pattern: NamePattern): string[] {
  const found: string[] = [];
  function visit(value: Value, path: string, shape: Layout | undefined): void {
    if (typeof value === "string") {
      if (value !== "" && path !== "id" && fitsPattern(pattern, path)) found.push(value);
    } else if (value instanceof Sequence) {
      for (const item of value.items) visit(item, path, shape);
    } else if (value instanceof Mapping && value.kind === "object") {
      value.values.forEach((part, position) => {
        const name = value.keys[position] as string;
        const field = shape?.fields[shape.keys[position] === name ? position : shape.keys.indexOf(name)];
        if (part instanceof Null || field?.configurable === false) return;
        visit(part, path === "" ? name : `${path}.${name}`, field?.nested?.layout);
      });
    }
  }
  visit(object, "", layout);
  return found;
}

export const typeAt = (layout: Layout | undefined, path: string): Type =>
  (layout && typeAtPath(layout, path)) ?? "dynamic";

/** What a term gives, as the value of an attribute of this type. Nothing if it cannot be that. */
export function asOneValue(values: readonly Value[], type: Type): Value | undefined {
  const isList =
    typeof type === "object" ? type.kind === "list" || type.kind === "set" : type === "dynamic" && values.length > 1;
  return fittedValue(isList ? tuple(values) : (values[0] ?? NULL), type);
}
