import { evaluateInput, type Input, type WrittenInput } from "@tfsim/core/config/inputs.js";
import type { Module, Variable } from "@tfsim/core/config/module.js";
import { variableValue } from "@tfsim/core/config/variable-value.js";
import { type Diagnostic, diagnose, textOf } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Host, Reference, Scope } from "@tfsim/core/eval/scope.js";
import type { Label } from "@tfsim/core/labels.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { RunBlock } from "./test-file.js";

/** Reports a reference that a test file cannot make. */
export function refuse(label: Label, reason: string, { range }: Reference, diagnostics: Diagnostic[]): Value {
  diagnostics.push(diagnose(label, `${textOf(range)} ${reason}.`, range));
  return UNKNOWN;
}

/** What a test file's own expressions can read: its variables, and the outputs of the runs so far. */
export class FileScope implements Scope {
  readonly variables = new Map<string, Input>();
  /** For each run, an object of its module's outputs. */
  readonly outputs = new Map<string, Value>();

  constructor(
    readonly host: Host,
    private readonly written: ReadonlyMap<string, WrittenInput>,
  ) {}

  resolve(reference: Reference, diagnostics: Diagnostic[]): Value {
    if (reference.kind === "run") {
      const outputs = this.outputs.get(reference.name);
      return (
        outputs ?? refuse("reference-to-unknown-run-block", "is no earlier run of this file", reference, diagnostics)
      );
    }
    if (reference.kind !== "var") {
      return refuse("invalid-reference", "cannot be read here: only var and run can", reference, diagnostics);
    }
    const value = this.valueOf(reference.name);
    return value ?? refuse("reference-to-unavailable-variable", "has no value in this file", reference, diagnostics);
  }

  /** With no declaration to go by, text from outside is an expression if it can be read as one. */
  valueOf(name: string): Value | undefined {
    const [own, written] = [this.variables.get(name), this.written.get(name)];
    if (own || !written) return own?.value;
    const errors: Diagnostic[] = [];
    const { value } = evaluateInput(written, { name, constraint: { type: "dynamic" } }, errors);
    return errors.length > 0 && "text" in written ? written.text.normalize("NFC") : value;
  }

  /** An entry of a `variables` block. It cannot read what a plan left unknown. */
  evaluate(expression: Expression, diagnostics: Diagnostic[]): Input {
    for (const traversal of freeTraversals(expression)) {
      const { reference } = parseReference(traversal);
      const errors: Diagnostic[] = [];
      if (reference?.kind !== "run" || isWhollyKnown(evaluate(traversal, this, errors)) || errors.length > 0) continue;
      const detail = `${textOf(traversal.range)} is known only after an apply, and that run only plans.`;
      diagnostics.push(diagnose("reference-to-unknown-value", detail, traversal.range));
    }
    const { range } = expression;
    return { value: evaluate(expression, this, diagnostics), origin: range.file.name, range };
  }

  /** A `variable` block of the file. */
  declare(variable: Variable, diagnostics: Diagnostic[]): Input {
    const given = this.#fromOutside(variable, diagnostics);
    const { range } = variable;
    const value = variableValue(variable, given?.value, { root: false, range: given?.range }, diagnostics);
    return { value, origin: range.file.name, range };
  }

  /** All the run's own variables, then what its module takes from the file, then from outside. */
  inputsOf(run: RunBlock, module: Module, diagnostics: Diagnostic[]): Map<string, Input> {
    const inputs = new Map(Array.from(run.variables, ([name, { value }]) => [name, this.evaluate(value, diagnostics)]));
    for (const [name, variable] of module.variables) {
      const input = inputs.get(name) ?? this.variables.get(name) ?? this.#fromOutside(variable, diagnostics);
      if (input) inputs.set(name, input);
    }
    return inputs;
  }

  #fromOutside(variable: Variable, diagnostics: Diagnostic[]): Input | undefined {
    const written = this.written.get(variable.name);
    return written && evaluateInput(written, variable, diagnostics);
  }
}
