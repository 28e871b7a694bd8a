import type { Input } from "@tfsim/core/config/inputs.js";
import { type Diagnostic, diagnose } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import { applyConstraint } from "@tfsim/core/values/constraint.js";
import { ConversionError } from "@tfsim/core/values/convert.js";
import { deepMarks, mark } from "@tfsim/core/values/marks.js";
import { EPHEMERAL, NULL, SENSITIVE, type Value } from "@tfsim/core/values/value.js";
import { passedBy } from "../caller.js";
import { givenValue, valueOfVariable } from "../given-values.js";
import type { LocalNode, Node, OutputNode, VariableNode } from "../graph/nodes.js";
import type { FailureCause } from "../outcome.js";
import { conditionsHold } from "./conditions.js";
import { guessedOutput } from "./guessed-output.js";
import { RepeatedScope } from "./instance.js";
import type { ModuleInstance } from "./module-instance.js";
import type { Walk } from "./walk.js";

function keep(walk: Walk, node: Node, module: ModuleInstance, value: Value, cause?: FailureCause): boolean {
  if (walk.diagnostics.length > 0) return walk.settle(module.prefix + node.name, cause);
  module.values[node.slot] = value;
  walk.noteValue(node, value);
  return true;
}

export function evaluateVariable(walk: Walk, node: VariableNode, module: ModuleInstance): boolean {
  const { variable, argument } = node;
  const { diagnostics, run } = walk;
  const { parent } = module;
  if (!parent) {
    const given: Omit<Input, "origin"> | undefined = Object.hasOwn(run.vars, variable.name)
      ? { value: givenValue(run.vars[variable.name], run.host.isSearching) }
      : run.configuration.inputs.get(variable.name);
    const { caller } = run.step;
    const passed = given && caller ? passedBy(caller, variable.name, given.value, run.host.applying) : given?.value;
    const value = valueOfVariable(variable, passed, { root: true, range: given?.range }, diagnostics);
    return keep(walk, node, module, value, "input");
  }
  const given = argument && evaluate(argument, new RepeatedScope(parent, module.key, module.each), diagnostics);
  if (diagnostics.length > 0) return walk.settle(module.prefix + node.name);
  const context = { root: false, range: argument?.range, dialect: module.host.dialect };
  return keep(walk, node, module, valueOfVariable(variable, given, context, diagnostics));
}

export function evaluateLocal(walk: Walk, node: LocalNode, module: ModuleInstance): boolean {
  return keep(walk, node, module, evaluate(node.local.value, module, walk.diagnostics));
}

function misplacedMarks({ run }: Walk, { output, owner }: OutputNode, value: Value): Diagnostic | undefined {
  const marks = deepMarks(value);
  if (marks & EPHEMERAL && !output.ephemeral) {
    const detail = "The value is ephemeral, and the output is not declared to be.";
    return diagnose("ephemeral-value-not-allowed", detail, output.value.range);
  }
  if (!(marks & SENSITIVE) || output.sensitive || owner.parent || run.rules.rootIsCalled) return undefined;
  if (run.isWaived(`output.${output.name}`)) return undefined;
  const detail = "Its value is sensitive, in whole or in part. Add `sensitive = true` to the output.";
  return diagnose("output-refers-to-sensitive-values", detail, output.range);
}

function outputValue(walk: Walk, node: OutputNode, module: ModuleInstance): Value {
  if (node.owner.guessOf)
    return guessedOutput(
      node.owner,
      module,
      node.output.name,
      node.reads.map((read) => read.node),
    );
  const { value: expression, constraint } = node.output;
  const value = evaluate(expression, module, walk.diagnostics);
  if (walk.diagnostics.length > 0) return value;
  const converted = constraint ? applyConstraint(value, constraint) : value;
  if (converted instanceof ConversionError) {
    const detail = `The value does not fit the output's type: ${converted.message}.`;
    walk.diagnostics.push(diagnose("invalid-output-value", detail, expression.range));
    return value;
  }
  const misplaced = misplacedMarks(walk, node, converted);
  if (misplaced) walk.diagnostics.push(misplaced);
  return converted;
}

export function outputConditionsHold(walk: Walk, node: OutputNode, scope: ModuleInstance): boolean {
  const { preconditions } = node.output;
  if (preconditions.length === 0 || scope.standIn) return true;
  return conditionsHold(walk, "output", preconditions, { node, scope, address: scope.prefix + node.name });
}

export function evaluateOutput(walk: Walk, node: OutputNode, module: ModuleInstance): boolean {
  const { name, sensitive, ephemeral } = node.output;
  if (!outputConditionsHold(walk, node, module)) return false;
  const value = module.standIn ? (module.standIn.get(name) ?? NULL) : outputValue(walk, node, module);
  module.parent?.callOf(node.owner).invalidate();
  return keep(walk, node, module, mark(value, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0)));
}
