// A module that only its own repository calls need not be ready for what those calls never pass.

import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import { ownCallsOf } from "../inputs/own-callers.js";
import type { WrittenValues } from "../inputs/partial-scope.js";
import { type Slot, slotsIn } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";

function passedAt(call: WrittenValues, { variable, path }: Slot): Value | undefined {
  return path.reduce((whole: Value | undefined, step) => {
    const value = whole === undefined ? whole : unmark(whole);
    return value instanceof Mapping ? value.get(String(step)) : undefined;
  }, call.get(variable));
}

/** The slot whose null is the offending value, where each of those calls passes something. */
export function filledByOwnCallers(evidence: Evidence): Slot | undefined {
  const { failure } = evidence.breach;
  const { version, inputs } = evidence.last;
  const nulls = tracedCulprits(evidence).flatMap(({ value, trace }) => (stateOf(value) === "null" ? trace.is : []));
  if (!failure || nulls.length === 0) return undefined;
  return slotsIn(version.space, inputs, variablesBehind(failure, version)).find((slot) => {
    if ((slot.value ?? null) !== null || !nulls.some((usage) => usage === slot.part.usage)) return false;
    // A default says that the variable may be left out.
    if (slot.path.length === 0 && version.space.defaultOf(slot.variable) === null) return false;
    const passed = ownCallsOf(version.configuration).map((call) => passedAt(call, slot));
    return passed.length > 0 && passed.every((value) => value !== undefined && stateOf(value) !== "null");
  });
}
