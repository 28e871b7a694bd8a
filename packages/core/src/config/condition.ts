import { type Diagnostic, diagnose, type SourceRange } from "../diagnostics.js";
import { evaluate } from "../eval/evaluate.js";
import type { Scope } from "../eval/scope.js";
import type { Label, PlainCode } from "../labels.js";
import type { Expression } from "../syntax/ast.js";
import { isNull } from "../values/inspect.js";
import { marksOf, unmark } from "../values/marks.js";
import type { Type } from "../values/type.js";
import { SENSITIVE, type Value } from "../values/value.js";
import { converted } from "./converted.js";
import type { Condition } from "./module.js";

/**
 * Gives false after adding an error, which has the code `whenFalse` when the condition is simply false, and nothing
 * while the condition is unknown. A false condition is reported at `range`.
 */
export function checkCondition(
  { condition, errorMessage }: Condition,
  whenFalse: PlainCode,
  scope: Scope,
  diagnostics: Diagnostic[],
  range: SourceRange = condition.range,
): boolean | undefined {
  // The other errors of a `validation` block differ from those of other conditions.
  const isValidation = whenFalse === "invalid-value-for-variable";
  const errors = diagnostics.length;
  const report = (label: Label, detail: string, at: SourceRange): void => {
    diagnostics.push(diagnose(label, detail, at));
  };
  const required = (value: Value, type: Type, label: Label, expression: Expression): Value | undefined => {
    const refuse = (): void => report(label, `This must be a ${type}, and not null.`, expression.range);
    const result = converted(value, type, refuse);
    if (result !== undefined && isNull(result)) refuse();
    return result;
  };
  const asMessage = (value: Value): Value | undefined =>
    required(value, "string", "invalid-error-message", errorMessage);

  // Terraform evaluates the message even when the condition holds.
  const result = evaluate(condition, scope, diagnostics);
  const written = evaluate(errorMessage, scope, diagnostics);
  if (!isValidation) asMessage(written);
  if (diagnostics.length > errors) return false;
  const resultLabel = isValidation ? "invalid-variable-validation-result" : "invalid-condition-result";
  const holds = required(unmark(result), "bool", resultLabel, condition);
  if (diagnostics.length > errors) return false;
  if (holds !== false) return holds === true ? true : undefined;

  const message = asMessage(written) ?? "";
  if (isValidation && marksOf(message) !== 0) {
    const kind = marksOf(message) & SENSITIVE ? "sensitive" : "ephemeral";
    report(
      ["error-message-refers-to-marked-values", kind],
      `The message would show ${kind} values.`,
      errorMessage.range,
    );
  } else if (isValidation && typeof message !== "string" && !isNull(message)) {
    report("invalid-error-message", "The message is not known until apply.", errorMessage.range);
    return false;
  }
  const detail = typeof message === "string" && message.trim();
  report(whenFalse, detail || "The condition is false, and its message cannot be shown.", range);
  return false;
}
