import type { Expression } from "@tfsim/core/syntax/ast.js";
import { walk } from "@tfsim/core/syntax/walk.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { Null } from "@tfsim/core/values/value.js";
import { follow, type Names } from "./follow.js";
import { Usage } from "./usage.js";

/** What is read through one of these may have been converted on the way. */
const INDIRECT = new Set(["var", "local", "module", "output", "run"]);

function isAttribute(expression: Expression): boolean {
  if (expression.kind === "access") return isAttribute(expression.source);
  return expression.kind === "traversal" && !INDIRECT.has(expression.root);
}

function evidentType(expression: Expression): Json | undefined {
  if (expression.kind === "call") {
    const [, kind] = /^to(list|set|map)$/.exec(expression.name) ?? [];
    return kind && [kind, "dynamic"];
  }
  if (expression.kind !== "literal") return expression.kind === "template" ? "string" : undefined;
  return expression.value instanceof Null ? undefined : (typeOf(expression.value) as string);
}

/**
 * `==` never converts, so an attribute that a test expects to equal a set or a number is one. One that it expects to
 * be null is not computed.
 */
export function learnFromComparisons(condition: Expression, names: Names): void {
  const learn = (attribute: Expression, other: Expression): void => {
    const [usage] = isAttribute(attribute) ? follow(attribute, names) : [];
    if (!(usage instanceof Usage)) return;
    usage.type ??= evidentType(other);
    usage.mayBeNull ||= other.kind === "literal" && other.value instanceof Null;
  };
  walk(condition, (part) => {
    if (part.kind !== "binary" || part.operator !== "==") return;
    learn(part.left, part.right);
    learn(part.right, part.left);
  });
}
