import type { Expression } from "../../syntax/ast.js";
import { isNull } from "../../values/inspect.js";
import { converted } from "../converted.js";
import type { Reader } from "./reader.js";

const CONSTRAINT = /^(?:[<>!]?=|[<>]|~>)?\s*v?\d+(?:\.\d+)*(?:-?[a-z~][\w.~-]*|-[\w.~-]+)?(?:\+[\w.~-]+)?$/i;

/** Gives the text of a sound constraint. */
export function checkVersionConstraint(expression: Expression | undefined, reader: Reader): string | undefined {
  const value = expression && reader.constant(expression);
  if (!expression || value === undefined || isNull(value)) return undefined;
  const text = converted(value, "string", () => {});
  if (typeof text === "string" && text.split(",").every((part) => CONSTRAINT.test(part.trim()))) return text;
  return reader.error(
    "invalid-version-constraint",
    'A constraint is a string such as ">= 1.2, < 2.0".',
    expression.range,
  );
}
