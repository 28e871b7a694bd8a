// Whether the module means to do without the value that is null, so that failing on it is its own mistake.

import { NOTHING, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Call } from "@tfsim/core/syntax/ast.js";
import { isOff, sameData } from "../inputs/data.js";
import { type Slot, slotsIn } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { type TracedCulprit, tracedCulprits } from "../lifecycle/evidence.js";
import type { Experiment } from "./experiment.js";
import { isAskedForBeside } from "./far-fetched-inputs.js";

/** The failure lies within a call that falls back on something that is there. */
function hasFallback({ failure, version, inputs }: Experiment, culprit: TracedCulprit): boolean {
  const { flow, space } = version;
  const site = flow.sites.siteOf(failure.address);
  const isSet = ({ args: [first] }: Call): boolean => {
    const { is, origins } = (first && flow.tracesAt(site).get(first)) ?? NOTHING;
    const slots = slotsIn(space, inputs, variablesIn(origins)).filter(({ part }) => is.includes(part.usage as Usage));
    return slots.length > 0 && slots.every(({ value }) => !isOff(value));
  };
  return flow.enclosing(site, culprit.range).some(({ expression }) => {
    if (expression.kind !== "call") return false;
    // `lookup` does not fall back from an attribute that is there and null.
    if (expression.name === "lookup")
      return expression.args.length === 3 && expression.range.start === culprit.range.start;
    // `coalesce` evaluates every argument, even after one that will do.
    return expression.name === "coalesce" && isSet(expression);
  });
}

/** Whether a slot is an attribute that its object's type, which is among `slots`, declares with `optional()`. */
export function isDeclaredOptional({ variable, path }: Slot, slots: readonly Slot[]): boolean {
  const within = slots.find((it) => it.variable === variable && sameData(it.path, path.slice(0, -1)))?.part.type;
  return (
    path.length > 0 &&
    typeof within === "object" &&
    within.kind === "object" &&
    within.optional?.has(`${path.at(-1)}`) === true
  );
}

/** An object or a collection that is declared `optional()` is taken apart with no test for null, whatever is beside it. */
function isUnguardedPart(experiment: Experiment, { trace }: TracedCulprit): boolean {
  const slots = slotsIn(experiment.version.space, experiment.inputs, variablesIn(trace.origins));
  return slots.some(
    (slot) =>
      trace.is.includes(slot.part.usage as Usage) &&
      (slot.value ?? null) === null &&
      typeof slot.part.type === "object" &&
      isDeclaredOptional(slot, slots) &&
      (slot.part.usage?.isTestedForNull || !isAskedForBeside(experiment, slot)),
  );
}

export function isOptionalPart(experiment: Experiment): boolean {
  const [culprit] = tracedCulprits(experiment.evidence);
  if (!culprit || stateOf(culprit.value) !== "null") return false;
  // Its arguments are alternatives, of which the caller has given none.
  if (experiment.failedFunction === "coalesce") return false;
  return hasFallback(experiment, culprit) || isUnguardedPart(experiment, culprit);
}
