import { mapElements, mapOf } from "@tfsim/core/values/build.js";
import { haveOneType } from "@tfsim/core/values/convert.js";
import { Mapping, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Caller } from "@tfsim/events/events.js";

function changedAt(value: Value, [step, ...rest]: readonly string[], change: (part: Value) => Value): Value {
  if (step === undefined) return change(value);
  return mapElements(value, (part, key) => (step === "*" || step === `${key}` ? changedAt(part, rest, change) : part));
}

const asUnknown = (part: Value): Value => (typeof part === "string" && part !== "" ? new Unknown("string") : part);

const asMap = (part: Value): Value =>
  part instanceof Mapping && part.keys.length > 0 && haveOneType(part.values) ? mapOf(part.keys, part.values) : part;

/** What a root variable is given, as it arrives from this caller. */
export function passedBy({ unknown = [], maps = [] }: Caller, name: string, given: Value, applying: boolean): Value {
  const changed = (value: Value, paths: readonly string[], change: (part: Value) => Value): Value =>
    paths
      .map((path) => path.split("."))
      .reduce((result, [first, ...rest]) => (first === name ? changedAt(result, rest, change) : result), value);
  return changed(changed(given, applying ? [] : unknown, asUnknown), maps, asMap);
}
