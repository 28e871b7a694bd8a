import { diagnose, type SourceRange } from "../../diagnostics.js";
import type { Scope } from "../../eval/scope.js";
import { missingArgument } from "../../syntax/shape.js";
import { isKnown } from "../../values/inspect.js";
import type { Value } from "../../values/value.js";
import { checkCondition } from "../condition.js";
import type { ModuleCall, Variable } from "../module.js";
import { variableValue } from "../variable-value.js";
import { validateRepetition } from "./meta-arguments.js";
import type { ModuleView } from "./module-view.js";

/** Only a variable's own validations see the value that a call gives it. */
function checkValidations({ name, validations }: Variable, value: Value, range: SourceRange, child: ModuleView): void {
  const outer = child.scope({});
  const scope: Scope = {
    host: outer.host,
    resolve: (reference, diagnostics) =>
      reference.kind === "var" && reference.name === name ? value : outer.resolve(reference, diagnostics),
  };
  for (const rule of validations) checkCondition(rule, "invalid-value-for-variable", scope, child.diagnostics, range);
}

export function validateCall(call: ModuleCall, view: ModuleView, child: ModuleView): void {
  const { diagnostics } = view;
  const { variables, directory } = call.module;
  validateRepetition(call, view);
  for (const { name, nameRange } of call.inputs.values()) {
    if (variables.has(name)) continue;
    const detail = `The module in ${directory} has no variable "${name}".`;
    const label = nameRange.file.name.endsWith(".json") ? "extraneous-json-object-property" : "unsupported-argument";
    diagnostics.push(diagnose(label, detail, nameRange));
  }
  for (const variable of variables.values()) {
    const expression = call.inputs.get(variable.name)?.value;
    if (!expression && variable.default === undefined) {
      diagnostics.push(missingArgument(variable.name, call.range));
      continue;
    }
    const { range } = expression ?? variable;
    const given = expression && view.evaluate(expression, { within: call });
    const value = variableValue(variable, given, { root: false, range, dialect: view.host.dialect }, diagnostics);
    if (variable.validations.length > 0 && isKnown(value)) checkValidations(variable, value, range, child);
  }
}
