import { ModuleView } from "@tfsim/core/config/validate/module-view.js";
import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import { schemasOf } from "@tfsim/providers/validation-schemas.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { Engine } from "@tfsim/sim/engine/engine.js";

export const STANDARD_INPUT = "<stdin>";

export type Evaluator = (text: string) => { readonly value: Value; readonly diagnostics: readonly Diagnostic[] };

/**
 * Gives an expression the value that it would have as an output in a first plan, so it is validated before it is
 * evaluated. Throws an `InputError` if that plan fails.
 */
export function firstPlanEvaluator(configuration: Configuration): Evaluator {
  const { scope, failures } = new Engine({ keepsScope: true }).step(configuration, { do: "plan" });
  if (failures[0]) throw InputError.from(failures[0].diagnostic);
  const { module, providers, rules, files, functions } = configuration;
  const errors: Diagnostic[] = [];
  const view = new ModuleView(module, schemasOf(providers), validatingHost(rules, files, functions), errors);
  return (text) => {
    const expression = parseExpression({ name: STANDARD_INPUT, text }, errors);
    if (errors.length === 0) view.evaluate(expression, {});
    const value = errors.length === 0 ? evaluate(expression, scope as Scope, errors) : UNKNOWN;
    return { value, diagnostics: errors.splice(0) };
  };
}
