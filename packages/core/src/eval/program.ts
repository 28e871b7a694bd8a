import { cached } from "../cached.js";
import type { Diagnostic } from "../diagnostics.js";
import { functionCalled } from "../functions/registry.js";
import type { Call, Expression } from "../syntax/ast.js";
import { UNKNOWN, type Value } from "../values/value.js";
import { compileNode } from "./expressions/compile.js";
import { Compiler, type Input, isReferenceIn } from "./expressions/compiler.js";
import { Frame, type Run } from "./expressions/frame.js";
import { LimitExceeded } from "./expressions/size-limits.js";
import { unknownFunction } from "./expressions/unknown-function.js";
import { Remembered } from "./remembered.js";
import type { Scope } from "./scope.js";

/** An expression as closures, made the first time that it is evaluated. */
interface Program {
  readonly run: Run;
  readonly inputs: readonly Input[];
  readonly providerCalls: readonly Call[];
  readonly slotCount: number;
  /** Nothing if its result depends on more than its references, or is quicker to work out than to look up. */
  readonly remembered: Remembered | undefined;
}

const programOf = cached((expression: Expression): Program => {
  const compiler = new Compiler(compileNode);
  const run = compiler.compile(expression);
  const { inputs, providerCalls, slotCount, impureCalls } = compiler;
  const isWorthKeeping = impureCalls === 0 && expression.kind !== "traversal";
  const remembered = isWorthKeeping ? new Remembered(inputs.map(({ slot }) => slot)) : undefined;
  return { run, inputs, providerCalls, slotCount, remembered };
});

/** Without a scope, references and function calls are errors. */
export function runExpression(expression: Expression, scope: Scope | undefined, diagnostics: Diagnostic[]): Value {
  if (expression.kind === "literal") return expression.value;
  const { run, inputs, providerCalls, slotCount, remembered } = programOf(expression);
  const before = diagnostics.length;
  const slots = new Array<Value>(slotCount);
  if (scope) for (const input of inputs) slots[input.slot] = resolveInput(input, scope, diagnostics);
  // OpenTofu resolves a provider's function as it does a reference.
  if (scope?.host.dialect === "opentofu") {
    for (const call of providerCalls)
      if (!functionCalled(call, scope.host)) diagnostics.push(unknownFunction(call, "opentofu"));
  }
  if (diagnostics.length > before) return UNKNOWN;
  const searching = scope?.host.isSearching && !scope.closed ? scope.host : undefined;
  const known = searching && remembered?.recall(slots, searching);
  if (known !== undefined) return known;
  try {
    const frame = new Frame(scope, slots, diagnostics);
    const value = run(frame);
    if (searching && diagnostics.length === before && !frame.hasSkipped) remembered?.keep(frame, searching, value);
    if (diagnostics.length > before + 1) diagnostics.push(...withoutRepeats(diagnostics.splice(before)));
    return value;
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    diagnostics.length = before;
    diagnostics.push(error.diagnostic);
    return UNKNOWN;
  }
}

function resolveInput(input: Input, scope: Scope, diagnostics: Diagnostic[]): Value {
  const { root, parsed } = input;
  const bound = scope.bindings?.get(root);
  if (bound !== undefined) return bound;
  if (!isReferenceIn(scope, input)) return UNKNOWN;
  if (parsed.reference) return scope.resolve(parsed.reference, diagnostics);
  diagnostics.push(parsed.diagnostic);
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
