import { type Diagnostic, diagnose, type SourceFile } from "../diagnostics.js";
import type { Body, Expression } from "./ast.js";
import { orReport } from "./failure.js";
import { jsonBody } from "./json/body.js";
import { parseJson } from "./json/parse.js";
import { parseNativeBody, parseWhole } from "./native/parse.js";

/** Parses JSON syntax when the name ends in `.json`. On a mistake, adds the first one and gives an empty body. */
export function parseFile(file: SourceFile, diagnostics: Diagnostic[]): Body {
  const isJson = file.name.endsWith(".json");
  const body = isJson ? parseJsonBody(file, diagnostics) : orReport(() => parseNativeBody(file), diagnostics);
  return body ?? { kind: "native", attributes: new Map(), blocks: [], range: { file, start: 0, end: 0 } };
}

function parseJsonBody(file: SourceFile, diagnostics: Diagnostic[]): Body | undefined {
  const root = parseJson(file, diagnostics);
  if (root?.kind !== "scalar") return root && jsonBody(root);
  const detail = "The file holds an object, or an array of them.";
  diagnostics.push(diagnose("root-value-must-be-object", detail, root.range));
  return undefined;
}

/** Parses a text that is one expression. On a mistake, adds the first one and gives an `invalid` expression. */
export function parseExpression(file: SourceFile, diagnostics: Diagnostic[]): Expression {
  return reported(parseWhole(file, "expression"), diagnostics);
}

/** Parses a text as `templatefile` does. On a mistake, adds the first one and gives an `invalid` expression. */
export function parseTemplate(file: SourceFile, diagnostics: Diagnostic[]): Expression {
  return reported(parseWhole(file, "template"), diagnostics);
}

function reported(expression: Expression, diagnostics: Diagnostic[]): Expression {
  if (expression.kind === "invalid") diagnostics.push(expression.diagnostic);
  return expression;
}
