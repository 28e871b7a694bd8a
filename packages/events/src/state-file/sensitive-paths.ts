import { mapElements } from "@tfsim/core/values/build.js";
import { deepMarks, mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { type Mapping, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";

/** A step of a path in an instance's `sensitive_attributes`. */
export type PathStep =
  | { readonly type: "get_attr"; readonly value: string }
  | { readonly type: "index"; readonly value: { readonly value: unknown; readonly type?: unknown } };

export function sensitivePaths(value: Value, path: readonly PathStep[] = []): (readonly PathStep[])[] {
  if (marksOf(value) !== 0) return [path];
  if (deepMarks(value) === 0) return [];
  if (value instanceof Sequence) {
    return value.items.flatMap((item, index) =>
      sensitivePaths(item, [...path, { type: "index", value: { value: index, type: "number" } }]),
    );
  }
  const { kind } = value as Mapping;
  const stepTo = (key: string): PathStep =>
    kind === "object" ? { type: "get_attr", value: key } : { type: "index", value: { value: key, type: "string" } };
  return (value as Mapping).entries().flatMap(([key, item]) => sensitivePaths(item, [...path, stepTo(key)]));
}

/** A path into a set marks the whole set. One that leads nowhere marks nothing. */
export function markedAt(value: Value, [step, ...rest]: readonly PathStep[]): Value {
  const bare = unmark(value);
  if (!step || (bare instanceof Sequence && bare.kind === "set")) return mark(value, SENSITIVE);
  const key = step.type === "get_attr" ? step.value : step.value.value;
  const marked = mapElements(bare, (item, at) => (at === key ? markedAt(item, rest) : item));
  return mark(marked, marksOf(value));
}
