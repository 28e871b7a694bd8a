import type { Call, Expression, Step } from "@tfsim/core/syntax/ast.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { shortened } from "@tfsim/core/values/strings.js";

export const isCallOf = <Name extends string>(
  expression: Expression | undefined,
  ...names: readonly Name[]
): expression is Call & { readonly name: Name } =>
  expression?.kind === "call" && names.some((name) => name === expression.name);

export const isNullLiteral = (expression: Expression): boolean =>
  expression.kind === "literal" && isNull(expression.value);

export const isEmptyLiteral = (expression: Expression): boolean =>
  (expression.kind === "tuple" || expression.kind === "object") && expression.items.length === 0;

export const textIn = (expression: Expression | undefined): string | undefined =>
  expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;

/** The name in `.name` or `["name"]`. */
export function nameIn(step: Step | undefined): string | undefined {
  if (step?.kind === "attribute") return step.name;
  return step?.kind === "key" && typeof step.key === "string" ? step.key : undefined;
}

/** On one line, and short enough for a summary. */
export const quoted = (expression: Expression): string => shortened(printExpression(expression), 80);
