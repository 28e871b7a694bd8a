import type { Reference } from "../../eval/scope.js";
import { freeTraversals } from "../../syntax/walk.js";
import { checkCondition } from "../condition.js";
import { expansionOf } from "../expansion.js";
import type { Condition, Repeatable } from "../module.js";
import type { ModuleView, Place } from "./module-view.js";

export function validateDependsOn(dependsOn: readonly Reference[], view: ModuleView, place: Place = {}): void {
  for (const reference of dependsOn) view.checkReference(reference, [], place);
}

export function validateRepetition(block: Repeatable, view: ModuleView): void {
  const argument = block.count ?? block.forEach ?? block.enabled;
  if (argument && view.accepts(freeTraversals(argument), {})) {
    expansionOf(block, view.scope({}), view.diagnostics, { allowUnknown: true });
  }
  validateDependsOn(block.dependsOn, view);
}

const WOULD_FAIL = "";

/** Whether a condition holds is for the plan to say. */
export function validateConditions(conditions: readonly Condition[], view: ModuleView, place: Place): void {
  for (const rule of conditions) {
    if (!view.accepts([rule.condition, rule.errorMessage].flatMap(freeTraversals), place)) continue;
    checkCondition(rule, WOULD_FAIL, view.scope(place), view.diagnostics);
    if (view.diagnostics.at(-1)?.summary === WOULD_FAIL) view.diagnostics.pop();
  }
}
