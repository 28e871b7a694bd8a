// Views of an expression as it is written, for arguments that are never evaluated, such as `depends_on` and `type`.
import type { Call, Expression, ObjectItem, Traversal } from "./ast.js";
import { parseEmbedded } from "./native/parse.js";

/** Reads a JSON string as the source of an expression. Anything else stays as it is. */
export function asNative(expression: Expression): Expression {
  if (expression.kind !== "group" || expression.json === undefined) return expression;
  return parseEmbedded(expression.json, expression.range, "expression");
}

export function asTraversal(expression: Expression): Traversal | undefined {
  const native = asNative(expression);
  if (native.kind === "traversal") return native;
  if (native.kind !== "literal" || native.keyword === undefined) return undefined;
  return { kind: "traversal", root: native.keyword, steps: [], range: native.range };
}

/** A traversal in quotes, as Terraform 0.11 wanted it. */
export function asQuotedTraversal(expression: Expression): Traversal | undefined {
  if (expression.kind !== "literal" || expression.keyword !== undefined) return undefined;
  const { value, range } = expression;
  return typeof value === "string" ? asTraversal(parseEmbedded(value, range, "expression")) : undefined;
}

export function asKeyword(expression: Expression): string | undefined {
  const traversal = asTraversal(expression);
  return traversal?.steps.length === 0 ? traversal.root : undefined;
}

export function asList(expression: Expression): readonly Expression[] | undefined {
  return expression.kind === "tuple" ? expression.items : undefined;
}

export function asMap(expression: Expression): readonly ObjectItem[] | undefined {
  return expression.kind === "object" ? expression.items : undefined;
}

export function asCall(expression: Expression): Call | undefined {
  const native = asNative(expression);
  return native.kind === "call" ? native : undefined;
}

/** Takes JSON strings as plain text, as Terraform does wherever no reference is allowed. */
export function withoutTemplates(expression: Expression): Expression {
  switch (expression.kind) {
    case "group":
      return expression.json === undefined
        ? expression
        : { kind: "literal", value: expression.json, range: expression.range };
    case "tuple":
      return { ...expression, items: expression.items.map(withoutTemplates) };
    case "object":
      return {
        ...expression,
        items: expression.items.map(({ key, value }) => ({
          key: withoutTemplates(key),
          value: withoutTemplates(value),
        })),
      };
    default:
      return expression;
  }
}
