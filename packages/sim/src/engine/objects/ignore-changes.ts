import type { Resource } from "@tfsim/core/config/module.js";
import type { StaticStep } from "@tfsim/core/syntax/ast.js";
import { map, withAttributes } from "@tfsim/core/values/build.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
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
  return map(entries, config instanceof Mapping && kept === undefined ? config.elementType : undefined);
}

/** A step of the wrong kind, such as `.NAME` on a map, ignores nothing. Terraform does not report it either. */
function withPriorAt(config: Value, prior: Value, [step, ...rest]: readonly StaticStep[]): Value {
  if (step === undefined) return prior;
  const [ours, theirs] = [unmark(config), unmark(prior)];
  const key = step.kind === "attribute" ? step.name : step.key;
  let result: Value = ours;
  if (typeof key === "string" && step.kind === "key" && rest.length === 0 && isMapOrNull(ours) && isMapOrNull(theirs)) {
    result = withPriorKey(ours, theirs, key);
  } else if (typeof key === "string" && ours instanceof Mapping && theirs instanceof Mapping) {
    const [inner, old] = [ours.get(key), theirs.get(key)];
    if (inner !== undefined && old !== undefined && (ours.kind === "object") === (step.kind === "attribute")) {
      result = withAttributes(ours, [[key, withPriorAt(inner, old, rest)]]);
    }
  } else if (key instanceof Num && ours instanceof Sequence && theirs instanceof Sequence && ours.kind !== "set") {
    const [inner, old] = [ours.items[key.value], theirs.items[key.value]];
    if (inner !== undefined && old !== undefined) {
      result = new Sequence(ours.kind, ours.items.with(key.value, withPriorAt(inner, old, rest)), ours.elementType);
    }
  }
  return mark(result, marksOf(config));
}

/** The configuration as the provider gets it: with the prior values wherever changes are ignored. */
export function ignoringChanges(config: Mapping, prior: Mapping, resource: Resource, schema: BlockSchema): Mapping {
  if (resource.ignoreChanges.length === 0) return config;
  const settable = configurablePart(prior, schema);
  if (resource.ignoreChanges === "all") return settable;
  return resource.ignoredSteps.reduce(
    (result: Value, steps) => withPriorAt(result, settable, steps),
    config,
  ) as Mapping;
}
