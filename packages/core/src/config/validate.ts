import type { Diagnostic } from "../diagnostics.js";
import type { Host } from "../eval/scope.js";
import { deepMarks } from "../values/marks.js";
import { EPHEMERAL } from "../values/value.js";
import { distinct } from "./distinct.js";
import type { Module, Output } from "./module.js";
import { modulesOf } from "./modules-of.js";
import { validateConditions, validateDependsOn } from "./validate/meta-arguments.js";
import { validateCall } from "./validate/module-call.js";
import { ModuleView } from "./validate/module-view.js";
import { validateResource } from "./validate/resource.js";
import type { Schemas } from "./validate/schemas.js";

export type { Schemas } from "./validate/schemas.js";

function validateOutput(output: Output, isRoot: boolean, view: ModuleView): void {
  const { name, value, ephemeral, range } = output;
  validateDependsOn(output.dependsOn, view);
  validateConditions(output.preconditions, view, {});
  const marks = deepMarks(view.evaluate(value, {}));
  if (ephemeral && isRoot) {
    const detail = "The root module's outputs are stored, so they cannot be ephemeral.";
    view.diagnostics.push({ summary: "Ephemeral output not allowed", detail, range });
  } else if (!ephemeral && marks & EPHEMERAL) {
    const detail = `The output "${name}" is not declared ephemeral, and its value is.`;
    view.diagnostics.push({ summary: "Ephemeral value not allowed", detail, range: value.range });
  }
}

function validateBlocks(view: ModuleView, isRoot: boolean): void {
  const { module, schemas } = view;
  for (const { validations } of module.variables.values()) validateConditions(validations, view, {});
  for (const block of module.providers.values()) view.decode(block.body, schemas.provider(module, block), {});
  for (const resource of module.resources.values()) validateResource(resource, view);
  for (const call of module.calls.values()) validateCall(call, view);
  for (const output of module.outputs.values()) validateOutput(output, isRoot, view);
  for (const { name, asserts } of module.checks.values()) validateConditions(asserts, view, { check: name });
  for (const { id, identity, forEach, keys, range } of module.imports) {
    const within = { range, forEach, count: undefined, enabled: undefined, dependsOn: [] };
    if (forEach) view.evaluate(forEach, {});
    for (const expression of [id, identity, ...keys]) if (expression) view.evaluate(expression, { within });
  }
}

/**
 * What `terraform validate` finds in a configuration that has loaded: the errors that no inputs could avoid. Since
 * every variable is unknown to it, each module is looked at once, however often it is called.
 */
export function validateModule(root: Module, schemas: Schemas, host: Host): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const module of modulesOf(root)) {
    validateBlocks(new ModuleView(module, schemas, host, diagnostics), module === root);
  }
  return distinct(diagnostics);
}
