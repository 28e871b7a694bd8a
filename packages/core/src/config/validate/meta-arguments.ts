import type { Diagnostic } from "../../diagnostics.js";
import type { Reference } from "../../eval/scope.js";
import type { PlainCode } from "../../labels.js";
import { freeTraversals } from "../../syntax/walk.js";
import { checkCondition } from "../condition.js";
import { expansionOf } from "../expansion.js";
import type { Condition, Repeatable } from "../module.js";
import type { ExpressionPlace, ModuleView } from "./module-view.js";

export function validateDependsOn(
  dependsOn: readonly Reference[],
  view: ModuleView,
  place: ExpressionPlace = {},
): void {
  for (const reference of dependsOn) view.checkReference(reference, [], place);
}

export function validateRepetition(block: Repeatable, view: ModuleView): void {
  const argument = block.count ?? block.forEach ?? block.enabled;
  if (argument && view.accepts(freeTraversals(argument), {})) {
    expansionOf(block, view.scope({}), view.diagnostics, { allowUnknown: true });
  }
  validateDependsOn(block.dependsOn, view);
}

/** Reports what is wrong in the conditions' expressions. Whether they hold is for the plan to say. */
export function validateConditions(conditions: readonly Condition[], view: ModuleView, place: ExpressionPlace): void {
  for (const { condition, errorMessage } of conditions) {
    view.evaluate(condition, place);
    view.evaluate(errorMessage, place);
  }
}

const UNREPORTED = "check-block-assertion-failed";

/** Also reports a result that is no bool, and, if there is a code for it, a condition that can only be false. */
export function decideConditions(
  conditions: readonly Condition[],
  whenFalse: PlainCode | undefined,
  view: ModuleView,
  place: ExpressionPlace = {},
): void {
  for (const rule of conditions) {
    if (!view.accepts([rule.condition, rule.errorMessage].flatMap(freeTraversals), place)) continue;
    const errors: Diagnostic[] = [];
    checkCondition(rule, whenFalse ?? UNREPORTED, view.scope(place), errors);
    view.diagnostics.push(...errors.filter(({ code }) => whenFalse !== undefined || code !== UNREPORTED));
  }
}
