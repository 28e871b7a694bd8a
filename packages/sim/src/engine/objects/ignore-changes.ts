import type { AttributePath } from "@tfsim/core/config/module.js";
import { map, withAttributes } from "@tfsim/core/values/build.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { Mapping, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import { configurablePart } from "./configurable.js";

const isMapOrNull = (value: Value): value is Mapping | Null =>
  value instanceof Mapping
    ? value.kind === "map"
    : value instanceof Null && typeof value.type === "object" && value.type.kind === "map";

/** An ignored key of a map is added, changed or removed to match the prior map. */
function withPriorKey(config: Mapping | Null, prior: Mapping | Null, key: string): Value {
  const kept = prior instanceof Mapping ? prior.get(key) : undefined;
  if (config instanceof Null && kept === undefined) return config;
  const entries = new Map(config instanceof Mapping ? config.entries() : []);
  if (kept === undefined) entries.delete(key);
  else entries.set(key, kept);
  if (entries.size === 0 && prior instanceof Null) return prior;
  return map(entries, config instanceof Mapping && kept === undefined ? config.elementType : undefined);
}

function withPriorAt(config: Value, prior: Value, [step, ...rest]: AttributePath): Value {
  if (step === undefined) return prior;
  const [ours, theirs] = [unmark(config), unmark(prior)];
  let result: Value = ours;
  if (rest.length === 0 && isMapOrNull(ours) && isMapOrNull(theirs)) {
    result = withPriorKey(ours, theirs, String(step));
  } else if (ours instanceof Mapping && theirs instanceof Mapping) {
    const [inner, old] = [ours.get(String(step)), theirs.get(String(step))];
    if (inner !== undefined && old !== undefined) {
      result = withAttributes(ours, [[String(step), withPriorAt(inner, old, rest)]]);
    }
  } else if (ours instanceof Sequence && theirs instanceof Sequence && ours.kind !== "set") {
    const position = Number(step);
    const [inner, old] = [ours.items[position], theirs.items[position]];
    if (inner !== undefined && old !== undefined) {
      result = new Sequence(ours.kind, ours.items.with(position, withPriorAt(inner, old, rest)), ours.elementType);
    }
  }
  return mark(result, marksOf(config));
}

/** The configuration as the provider gets it: with the prior values wherever changes are ignored. */
export function ignoringChanges(
  config: Mapping,
  prior: Mapping,
  ignored: "all" | readonly AttributePath[],
  schema: BlockSchema,
): Mapping {
  if (ignored.length === 0) return config;
  const settable = configurablePart(prior, schema);
  if (ignored === "all") return settable;
  return ignored.reduce((result: Value, path) => withPriorAt(result, settable, path), config) as Mapping;
}
