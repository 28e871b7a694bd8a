import { cached } from "../cached.js";
import type { Expression, Step, Traversal } from "./ast.js";

/** The expressions directly within one, in the order written. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "literal":
    case "traversal":
    case "invalid":
      return [];
    case "access":
      return [expression.source, ...expression.steps.flatMap(indexesIn)];
    case "template":
      return expression.parts;
    case "join":
      return [expression.loop];
    case "group":
      return [expression.inner];
    case "call":
      return expression.args;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "tuple":
      return expression.items;
    case "object":
      return expression.items.flatMap(({ key, value }) => [key, value]);
    case "for": {
      const { collection, key, value, condition } = expression;
      return [collection, key, value, condition].filter((child) => child !== undefined);
    }
  }
}

function indexesIn(step: Step): readonly Expression[] {
  if (step.kind === "splat") return step.each.flatMap(indexesIn);
  return step.kind === "index" ? [step.key] : [];
}

/** Visits an expression, then everything within it. */
export function walk(expression: Expression, visit: (expression: Expression) => void): void {
  visit(expression);
  for (const child of childrenOf(expression)) walk(child, visit);
}

/** The traversals that start outside the expression: all but those from the symbols of its own `for` loops. */
export const freeTraversals: (expression: Expression) => readonly Traversal[] = cached((expression) => {
  const found: Traversal[] = [];
  collect(expression, [], found);
  return found;
});

function collect(expression: Expression, bound: readonly (string | undefined)[], found: Traversal[]): void {
  if (expression.kind === "traversal") {
    if (!bound.includes(expression.root)) found.push(expression);
  } else if (expression.kind === "for") {
    const inner = [...bound, expression.keyName, expression.valueName];
    for (const child of childrenOf(expression)) collect(child, child === expression.collection ? bound : inner, found);
  } else {
    for (const child of childrenOf(expression)) collect(child, bound, found);
  }
}
