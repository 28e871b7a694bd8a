import type { Diagnostic } from "../diagnostics.js";
import type { Expression } from "../syntax/ast.js";
import { withoutTemplates } from "../syntax/static.js";
import type { Value } from "../values/value.js";
import { runExpression } from "./program.js";

/** For where neither references nor function calls are allowed, as in a variable's default or a tfvars file. */
export function evaluateConstant(expression: Expression, diagnostics: Diagnostic[]): Value {
  return runExpression(withoutTemplates(expression), undefined, diagnostics);
}
