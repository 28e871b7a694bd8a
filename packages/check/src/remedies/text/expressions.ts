// Builds the text of expressions from the module's own.
import { remembering } from "@tfsim/core/cached.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";

export const expressionOf: (text: string) => Expression = remembering((text) =>
  parseExpression({ name: "remedy", text }, []),
);

export const written = ({ range }: Expression): string => textOf(range);

export const ungrouped = (expression: Expression): Expression =>
  expression.kind === "group" ? ungrouped(expression.inner) : expression;

/** In parentheses, if it would otherwise come apart beside this operator. */
export function operand(text: string, operator: "&&" | "||" | "tightest"): string {
  const expression = expressionOf(text);
  const isLooser =
    expression.kind === "binary" && (operator === "tightest" || (operator === "&&" && expression.operator === "||"));
  return expression.kind === "conditional" || isLooser ? `(${text})` : text;
}

export function conjunctsOf(condition: Expression): string[] {
  const bare = ungrouped(condition);
  return bare.kind === "binary" && bare.operator === "&&"
    ? [bare.left, bare.right].flatMap(conjunctsOf)
    : [written(bare)];
}

const OPPOSITES: Readonly<Record<string, string>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

export function negated(text: string): string {
  const bare = ungrouped(expressionOf(text));
  if (bare.kind === "unary" && bare.operator === "!") return written(ungrouped(bare.operand));
  if (bare.kind !== "binary" || !OPPOSITES[bare.operator]) return `!${operand(written(bare), "tightest")}`;
  const [left, right] = [written(bare.left), written(bare.right)];
  return `${left} ${bare.operator === ">" && right === "0" && left.startsWith("length(") ? "==" : OPPOSITES[bare.operator]} ${right}`;
}

/** Before Terraform 1.12, `&&` evaluates both sides, so a test for null does not shield the terms after it. */
export function allOf(terms: readonly string[]): string {
  const distinct = [...new Set(terms)];
  const tested = distinct.flatMap((term) => /^(.+) != null$/.exec(term)?.[1] ?? []);
  const isExposed = (term: string): boolean =>
    tested.some((it) => [".", "[", ")"].some((next) => term.includes(it + next)));
  const safe = distinct.map((term) => (isExposed(term) && !term.startsWith("try(") ? `try(${term}, false)` : term));
  return safe.length === 1 ? (safe[0] as string) : safe.map((term) => operand(term, "&&")).join(" && ");
}

export const anyOf = (terms: readonly string[]): string =>
  terms.length === 1
    ? (terms[0] as string)
    : terms.map((term) => (/ && /.test(term) ? `(${term})` : operand(term, "||"))).join(" || ");

/** A quoted template that gives this string and then more. */
export function followedBy(value: Expression, more: string): string {
  const text = written(value);
  const isQuoted = text.startsWith('"') && ["literal", "template", "group"].includes(value.kind);
  return isQuoted ? `${text.slice(0, -1)}${more}"` : `"\${${text}}${more}"`;
}

export const mentions = (expression: Expression, roots: readonly (string | undefined)[]): boolean =>
  freeTraversals(expression).some(({ root }) => roots.includes(root));

/** It means something only within one instance of its block. */
export const isPerInstance = (expression: Expression): boolean => mentions(expression, ["count", "each", "self"]);
