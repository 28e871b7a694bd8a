import { checkCondition } from "@tfsim/core/config/condition.js";
import type { Input } from "@tfsim/core/config/inputs.js";
import type { Condition, Module } from "@tfsim/core/config/module.js";
import { ModuleView } from "@tfsim/core/config/validate/module-view.js";
import { type Culprit, type Diagnostic, diagnose, textOf } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Host, Reference, Scope } from "@tfsim/core/eval/scope.js";
import type { Label } from "@tfsim/core/labels.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import type { Value } from "@tfsim/core/values/value.js";
import { schemasOf } from "@tfsim/providers/validation-schemas.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { RootScope } from "@tfsim/sim/engine/outcome.js";
import { type FileScope, refuse } from "./file-scope.js";
import { asError, type RunVerdict, worstOf } from "./results.js";

const UNKNOWN_CONDITION = diagnose(
  "unknown-condition-value",
  "The condition reads a value that only an apply can give. Use command = apply, or mock the value with " +
    "override_during = plan.",
);

const KINDS: Readonly<Record<string, string>> = { resource: "resource", local: "local value", var: "variable" };

/** The module as the run left it, with the earlier runs and the variables that only the test has. */
export function assertionScope(
  module: Module,
  root: RootScope,
  file: FileScope,
  inputs: ReadonlyMap<string, Input>,
): Scope {
  const testOnly = (reference: Reference): Value | undefined =>
    reference.kind === "var" && !module.variables.has(reference.name)
      ? (inputs.get(reference.name)?.value ?? file.valueOf(reference.name))
      : undefined;
  return {
    host: root.host,
    resolve(reference, diagnostics) {
      if (reference.kind === "run") {
        const outputs = file.outputs.get(reference.name);
        return outputs ?? refuse("reference-to-undeclared-run-block", "is no earlier run", reference, diagnostics);
      }
      if (reference.kind === "resource" && reference.mode === "ephemeral") {
        return refuse("ephemeral-resources-cannot-be-asserted", "is closed by now", reference, diagnostics);
      }
      if (reference.kind === "output" && !module.outputs.has(reference.name)) {
        return refuse("reference-to-undeclared-output-value", "is not declared in the module", reference, diagnostics);
      }
      if (root.skipped(reference)) {
        const label: Label = ["reference-to-uninitialized", `${KINDS[reference.kind]}`];
        return refuse(label, "was left out, after an error or by a target", reference, diagnostics);
      }
      return testOnly(reference) ?? root.resolve(reference, diagnostics);
    },
  };
}

/** The sides of each comparison, and the other operands of the logic around them. */
function operandsOf(expression: Expression): Expression[] {
  if (expression.kind === "group") return operandsOf(expression.inner);
  if (expression.kind === "unary" && expression.operator === "!") return operandsOf(expression.operand);
  if (expression.kind !== "binary") return [expression];
  const sides = [expression.left, expression.right];
  return expression.operator === "&&" || expression.operator === "||" ? sides.flatMap(operandsOf) : sides;
}

/** What the condition compares and what it reads, each with its value. What is written out needs no showing. */
function valuesIn(condition: Expression, scope: Scope): Culprit[] {
  const operands = operandsOf(condition).filter(
    (operand) => operand !== condition && freeTraversals(operand).length > 0,
  );
  const parts = new Map([...operands, ...freeTraversals(condition)].map((part) => [textOf(part.range), part]));
  return [...parts.values()].flatMap((part) => {
    const errors: Diagnostic[] = [];
    const value = evaluate(part, scope, errors);
    return errors.length > 0 ? [] : { range: part.range, value };
  });
}

function judgeAssertion(assertion: Condition, scope: Scope): RunVerdict {
  const { condition } = assertion;
  const diagnostics: Diagnostic[] = [];
  const holds = checkCondition(assertion, "test-assertion-failed", scope, diagnostics);
  if (holds) return { status: "pass", remarks: [] };
  const [first = { ...UNKNOWN_CONDITION, range: condition.range }] = diagnostics;
  if (holds === false && first.code !== "test-assertion-failed")
    return { status: "error", remarks: diagnostics.map(asError) };
  const remarks = [asError({ ...first, culprits: valuesIn(condition, scope) })];
  return { status: holds === false ? "fail" : "error", remarks };
}

/** A resource that is read wrongly is an error even inside `try` or `can`. */
function mistakenReferences({ condition }: Condition, { module, providers }: Configuration, host: Host): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const traversals = freeTraversals(condition).filter((each) => parseReference(each).reference?.kind === "resource");
  new ModuleView({ ...module, locals: new Map() }, schemasOf(providers), host, diagnostics).accepts(traversals, {});
  return diagnostics;
}

export function judgeAssertions(asserts: readonly Condition[], configuration: Configuration, scope: Scope): RunVerdict {
  const verdicts = asserts.map((assertion): RunVerdict => {
    const remarks = mistakenReferences(assertion, configuration, scope.host).map(asError);
    return remarks.length > 0 ? { status: "error", remarks } : judgeAssertion(assertion, scope);
  });
  return {
    status: worstOf(["pass", ...verdicts.map(({ status }) => status)]),
    remarks: verdicts.flatMap(({ remarks }) => remarks),
  };
}
