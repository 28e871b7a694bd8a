import { mapEntries } from "@tfsim/core/values/build.js";
import { deepMarks, holdsSensitive, mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { EPHEMERAL, Mapping, NULL, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import { changing, selector } from "./schema-selection.js";

// Providers see no marks. The engine takes them off what it sends, and puts them back on what it gets.

/** `value`, sensitive wherever `template` is. */
export function withMarksOf(value: Value, template: Value | undefined): Value {
  if (template === undefined || !holdsSensitive(template)) return value;
  if (marksOf(template) & SENSITIVE) return mark(value, SENSITIVE);
  const inner = unmark(template);
  if (value instanceof Mapping && inner instanceof Mapping) {
    return mapEntries(value, (item, key) => withMarksOf(item, inner.get(key)));
  }
  if (!(value instanceof Sequence && inner instanceof Sequence)) return value;
  if (value.kind === "set") return mark(value, SENSITIVE);
  const items = value.items.map((item, position) => withMarksOf(item, inner.items[position]));
  return new Sequence(value.kind, items, value.elementType);
}

const sensitiveIn = selector(({ sensitive }) => sensitive);
const writeOnlyIn = selector(({ writeOnly }) => writeOnly);

/** A provider's answer, sensitive where the configuration or the schema says so. */
export function marked(value: Mapping, config: Mapping | undefined, schema: BlockSchema): Mapping {
  return changing(withMarksOf(value, config), sensitiveIn(schema), (item) => mark(item, SENSITIVE)) as Mapping;
}

/** The first top-level attribute that holds an ephemeral value which would be stored. */
export function ephemeralAttribute(config: Mapping, schema: BlockSchema): string | undefined {
  if (!(deepMarks(config) & EPHEMERAL)) return undefined;
  const stored = changing(config, writeOnlyIn(schema), () => NULL) as Mapping;
  return stored.keys[stored.values.findIndex((value) => deepMarks(value) & EPHEMERAL)];
}
