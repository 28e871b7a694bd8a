import type { Diagnostic } from "../diagnostics.js";
import type { Expression } from "../syntax/ast.js";
import { UNKNOWN, type Value } from "../values/value.js";
import { runExpression } from "./program.js";
import type { Host, Scope } from "./scope.js";

/**
 * Adds any errors to `diagnostics`, and the value that it then gives is not to be used.
 * Every reference is resolved first, once, so `try` and branches not taken do not hide one that is wrong.
 */
export function evaluate(expression: Expression, scope: Scope, diagnostics: Diagnostic[]): Value {
  return runExpression(expression, scope, diagnostics);
}

/** A scope in which these names hide whatever they meant before. */
export function withBindings(scope: Scope, bindings: ReadonlyMap<string, Value>): Scope {
  return {
    host: scope.host,
    bindings: scope.bindings ? new Map([...scope.bindings, ...bindings]) : bindings,
    closed: scope.closed,
    resolve: (reference, diagnostics) => scope.resolve(reference, diagnostics),
  };
}

/** A scope with functions and these names, and nothing of any module. */
export function templateScope(host: Host, bindings: ReadonlyMap<string, Value>): Scope {
  return { host, bindings, closed: true, resolve: () => UNKNOWN };
}
