import { Mapping, Marked, type Marks, SENSITIVE, Sequence, type Unmarked, type Value } from "./value.js";

/** Adds to any marks that the value has. */
export function mark(value: Value, marks: Marks): Value {
  if (marks === 0) return value;
  return value instanceof Marked ? new Marked(value.value, value.marks | marks) : new Marked(value, marks);
}

/** Takes the marks off the value itself, and leaves those inside it. */
export function unmark(value: Value): Unmarked {
  return value instanceof Marked ? value.value : value;
}

/** The marks on the value itself. */
export function marksOf(value: Value): Marks {
  return value instanceof Marked ? value.marks : 0;
}

/** The marks on the value and on everything inside it. */
export function deepMarks(value: Value): Marks {
  if (typeof value !== "object") return 0;
  if (value instanceof Marked) return value.marks | deepMarks(value.value);
  return value instanceof Sequence || value instanceof Mapping ? value.contents.marks : 0;
}

/** Whether the value, or anything inside it, is sensitive. */
export function holdsSensitive(value: Value): boolean {
  return (deepMarks(value) & SENSITIVE) !== 0;
}

/** Gives the same value if nothing in it is marked. */
export function unmarkDeep(value: Value): Unmarked {
  const bare = unmark(value);
  if (deepMarks(bare) === 0) return bare;
  if (bare instanceof Sequence) return new Sequence(bare.kind, bare.items.map(unmarkDeep), bare.elementType);
  if (bare instanceof Mapping) return new Mapping(bare.kind, bare.keys, bare.values.map(unmarkDeep), bare.elementType);
  return bare;
}
