import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { type Gate, type Outline, referenceOf, type Setting } from "./outline.js";
import { isCallOf } from "./syntax.js";

/** Where a walk back from an expression stops. */
export interface Limits {
  /** What lies behind such a condition or gate is not followed. */
  readonly isShut?: (condition: Expression) => boolean;
  /** Nothing within this gate is followed. */
  readonly outside?: Gate;
}

/** A setting's gates and then its value, as far in as the limits allow. */
export function expressionsOf({ gates, expression }: Setting, { isShut, outside }: Limits = {}): Expression[] {
  if (outside && gates.includes(outside)) return [];
  const all = [...gates.map((gate) => gate.expression), expression];
  const shut = gates.findIndex((gate) => isShut?.(gate.expression));
  return shut < 0 ? all : all.slice(0, shut + 1);
}

function sourcesOf(expression: Expression, outline: Outline, limits: Limits): readonly Expression[] {
  const { locals, resources } = outline.module;
  const reference = referenceOf(expression);
  const local = reference?.kind === "local" && locals.get(reference.name);
  if (local) return [local.value];
  const lookup = reference?.kind === "resource" && reference.mode === "data" && resources.get(reference.id);
  if (lookup) return outline.settingsOf(lookup).flatMap((setting) => expressionsOf(setting, limits));
  const isShut = expression.kind === "conditional" && limits.isShut?.(expression.condition);
  return isShut ? [expression.condition] : childrenOf(expression);
}

/** The variables, and the parts of them, that expressions read: directly, or through locals and data sources. */
export function feedersOf(starts: readonly Expression[], outline: Outline, limits: Limits = {}): Set<Usage> {
  const inputs = new Set<Usage>();
  const reached = new Set(starts);
  for (const expression of reached) {
    const isRead = expression.kind === "traversal" || expression.kind === "access" || isCallOf(expression, "lookup");
    if (isRead && referenceOf(expression)?.kind !== "local") {
      for (const usage of outline.traceOf(expression).is) inputs.add(usage);
    }
    for (const source of sourcesOf(expression, outline, limits)) reached.add(source);
  }
  return inputs;
}
