import { cached } from "../../cached.js";
import { type Diagnostic, diagnose, distinctDiagnostics } from "../../diagnostics.js";
import type { Host } from "../../eval/scope.js";
import type { Label } from "../../labels.js";
import { applyConstraint } from "../../values/constraint.js";
import { ConversionError } from "../../values/convert.js";
import { deepMarks } from "../../values/marks.js";
import { EPHEMERAL } from "../../values/value.js";
import { type Module, modulesOf, type Output } from "../module.js";
import { decideConditions, validateConditions, validateDependsOn } from "./meta-arguments.js";
import { validateCall } from "./module-call.js";
import { ModuleView } from "./module-view.js";
import { validateProviders } from "./providers.js";
import { validateResource } from "./resource.js";
import type { Schemas } from "./schemas.js";

function validateOutput(output: Output, isStored: boolean, view: ModuleView): void {
  const { name, value: expression, constraint, ephemeral } = output;
  const isOpenTofu = view.host.dialect === "opentofu";
  const fail = (label: Label, detail: string, range = expression.range): void => {
    view.diagnostics.push(diagnose(label, detail, range));
  };
  validateDependsOn(output.dependsOn, view);
  decideConditions(output.preconditions, "module-output-value-precondition-failed", view);
  const value = view.evaluate(expression, {});
  if (constraint && applyConstraint(value, constraint) instanceof ConversionError) {
    fail("invalid-output-value", `The value of "${name}" does not suit its type.`);
  }
  if (ephemeral && isStored) {
    const label = isOpenTofu ? "invalid-output-configuration" : "ephemeral-output-not-allowed";
    fail(label, "The root module's outputs are stored, so they cannot be ephemeral.", output.range);
  } else if (!ephemeral && deepMarks(value) & EPHEMERAL) {
    const label = isOpenTofu ? "output-does-not-allow-ephemeral-value" : "ephemeral-value-not-allowed";
    fail(label, `The output "${name}" is not declared ephemeral, and its value is.`);
  }
}

function validateBlocks(
  view: ModuleView,
  isRoot: boolean,
  hasCaller: boolean,
  viewOf: (module: Module) => ModuleView,
): void {
  const { module } = view;
  for (const { validations } of module.variables.values()) validateConditions(validations, view, {});
  validateProviders(view);
  for (const resource of module.resources.values()) validateResource(resource, view);
  for (const call of module.calls.values()) validateCall(call, view, viewOf(call.module));
  for (const output of module.outputs.values()) validateOutput(output, isRoot && !hasCaller, view);
  for (const { name, asserts } of module.checks.values()) decideConditions(asserts, undefined, view, { check: name });
  // Terraform passes over the import blocks of other modules.
  for (const { id, identity, forEach, keys, range } of isRoot ? module.imports : []) {
    const within = { range, forEach, count: undefined, enabled: undefined, dependsOn: [] };
    if (forEach) view.evaluate(forEach, {});
    for (const expression of [id, identity, ...keys]) if (expression) view.evaluate(expression, { within });
  }
}

/**
 * What `terraform validate` finds in a configuration that has loaded: the errors that no inputs could avoid. Since
 * every variable is unknown to it, each module is looked at once, however often it is called.
 */
export function validateModule(root: Module, schemas: Schemas, host: Host, hasCaller = false): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const viewOf = cached((module: Module) => new ModuleView(module, schemas, host, diagnostics));
  for (const module of modulesOf(root)) validateBlocks(viewOf(module), module === root, hasCaller, viewOf);
  return distinctDiagnostics(diagnostics);
}
