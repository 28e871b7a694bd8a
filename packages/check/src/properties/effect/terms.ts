import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Outline } from "./outline.js";
import { isCallOf } from "./syntax.js";

/** A condition, or its negation. */
export interface Term {
  readonly expression: Expression;
  readonly truth: boolean;
}

/** Bounds the work on a long chain of locals. */
const MOST_PARTS = 200;

/** Takes a condition apart into the terms of which all must hold (`&&`), or any (`||`). */
export function termsOf(whole: Term, operator: "&&" | "||", outline: Outline): Term[] {
  const terms: Term[] = [];
  const seen = { true: new Set<Expression>(), false: new Set<Expression>() };
  const open = [whole];
  for (const { expression: written, truth } of open) {
    const expression = outline.definitionOf(written);
    if (seen[`${truth}`].has(expression)) continue;
    seen[`${truth}`].add(expression);
    const isAll = (operator === "&&") === truth;
    const [list] = isCallOf(expression, isAll ? "alltrue" : "anytrue") ? expression.args : [];
    if (expression.kind === "unary") open.push({ expression: expression.operand, truth: !truth });
    else if (open.length > MOST_PARTS) terms.push({ expression, truth });
    else if (expression.kind === "binary" && expression.operator === (isAll ? "&&" : "||")) {
      open.push({ expression: expression.left, truth }, { expression: expression.right, truth });
    } else if (list?.kind === "tuple") open.push(...list.items.map((item) => ({ expression: item, truth })));
    else terms.push({ expression, truth });
  }
  return terms;
}
