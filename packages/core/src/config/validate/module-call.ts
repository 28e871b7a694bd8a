import { missingArgument } from "../../syntax/shape.js";
import type { ModuleCall } from "../module.js";
import { variableValue } from "../variable-value.js";
import { validateRepetition } from "./meta-arguments.js";
import type { ModuleView } from "./module-view.js";

export function validateCall(call: ModuleCall, view: ModuleView): void {
  const { diagnostics } = view;
  const { variables } = call.module;
  validateRepetition(call, view);
  for (const { name, default: fallback } of variables.values()) {
    if (fallback === undefined && !call.inputs.has(name)) diagnostics.push(missingArgument(name, call.range));
  }
  for (const { name, nameRange, value } of call.inputs.values()) {
    const variable = variables.get(name);
    if (variable) {
      variableValue(variable, view.evaluate(value, { within: call }), { root: false, range: value.range }, diagnostics);
    } else {
      const detail = `The module in ${call.module.directory} has no variable "${name}".`;
      diagnostics.push({ summary: "Unsupported argument", detail, range: nameRange });
    }
  }
}
