import { cached } from "../cached.js";
import type { Diagnostic } from "../diagnostics.js";
import { functionCalled } from "../functions/registry.js";
import type { Call, Expression } from "../syntax/ast.js";
import { UNKNOWN, type Value } from "../values/value.js";
import { compileNode } from "./expressions/compile.js";
import { Compiler, isReferenceIn, type OuterValue } from "./expressions/compiler.js";
import { Frame, type Run } from "./expressions/frame.js";
import { LimitExceeded } from "./expressions/size-limits.js";
import { unknownFunction } from "./expressions/unknown-function.js";
import { Remembered } from "./remembered.js";
import type { Host, Scope } from "./scope.js";

/** An expression as closures. What evaluates one expression many times keeps this, and saves looking it up. */
export class Program {
  readonly #run: Run;
  readonly #inputs: readonly OuterValue[];
  readonly #providerCalls: readonly Call[];
  readonly #slotCount: number;
  /** It is a reference and nothing more, as `var.name` is. */
  readonly #bare: OuterValue | undefined;
  /** Nothing if its result depends on more than its references, or is quicker to work out than to look up. */
  readonly #remembered: Remembered | undefined;

  constructor(expression: Expression) {
    const compiler = new Compiler(compileNode);
    this.#run = compiler.compile(expression);
    const { inputs, impureCalls, readsFiles } = compiler;
    this.#inputs = inputs;
    this.#providerCalls = compiler.providerCalls;
    this.#slotCount = compiler.slotCount;
    const isTraversal = expression.kind === "traversal";
    this.#bare = isTraversal && inputs[0]?.parsed.steps?.length === 0 ? inputs[0] : undefined;
    const isWorthKeeping = impureCalls === 0 && !isTraversal && expression.kind !== "literal";
    const slots = inputs.map(({ slot }) => slot);
    this.#remembered = isWorthKeeping ? new Remembered(slots, readsFiles) : undefined;
  }

  /** Without a scope, references and function calls are errors. */
  evaluate(scope: Scope | undefined, diagnostics: Diagnostic[]): Value {
    const before = diagnostics.length;
    const bare = this.#bare;
    if (bare?.reference && scope && !scope.closed && !scope.bindings?.has(bare.root)) {
      const value = scope.resolve(bare.reference, diagnostics);
      return diagnostics.length > before ? UNKNOWN : value;
    }
    const slots = new Array<Value>(this.#slotCount);
    if (scope) for (const input of this.#inputs) slots[input.slot] = resolveInput(input, scope, diagnostics);
    // OpenTofu resolves a provider's function as it does a reference.
    if (scope?.host.dialect === "opentofu") {
      for (const call of this.#providerCalls)
        if (!functionCalled(call, scope.host)) diagnostics.push(unknownFunction(call, "opentofu"));
    }
    if (diagnostics.length > before) return UNKNOWN;
    const searching = scope?.host.isSearching && !scope.closed ? scope.host : undefined;
    return (
      (searching && this.#remembered?.recall(slots, searching)) ??
      this.#compute(new Frame(scope, slots, diagnostics), searching)
    );
  }

  #compute(frame: Frame, searching: Host | undefined): Value {
    const { errors } = frame;
    const before = errors.length;
    try {
      const value = this.#run(frame);
      if (searching && errors.length === before && !frame.hasSkipped) this.#remembered?.keep(frame, searching, value);
      if (errors.length > before + 1) errors.push(...withoutRepeats(errors.splice(before)));
      return value;
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      errors.length = before;
      errors.push(error.diagnostic);
      return UNKNOWN;
    }
  }
}

export const programOf: (expression: Expression) => Program = cached((expression) => new Program(expression));

export function runExpression(expression: Expression, scope: Scope | undefined, diagnostics: Diagnostic[]): Value {
  return expression.kind === "literal" ? expression.value : programOf(expression).evaluate(scope, diagnostics);
}

function resolveInput(input: OuterValue, scope: Scope, diagnostics: Diagnostic[]): Value {
  const { root, reference } = input;
  const bound = scope.bindings?.get(root);
  if (bound !== undefined) return bound;
  if (!isReferenceIn(scope, input)) return UNKNOWN;
  if (reference) return scope.resolve(reference, diagnostics);
  diagnostics.push(input.parsed.diagnostic as Diagnostic);
  return UNKNOWN;
}

/** A loop may fail in one way for each of its elements, and the first says it all. */
function withoutRepeats(errors: readonly Diagnostic[]): Iterable<Diagnostic> {
  const firsts = new Map<string, Diagnostic>();
  for (const error of errors) {
    const key = `${error.range?.start} ${error.range?.end} ${error.code}`;
    if (!firsts.has(key)) firsts.set(key, error);
  }
  return firsts.values();
}
