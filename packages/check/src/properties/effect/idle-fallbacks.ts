// What is left out of a typed input is null, not missing, so `try`, `can` and `lookup` cannot tell that it was.

import { isConstant } from "@tfsim/core/flow/calls.js";
import { EACH, Usage } from "@tfsim/core/flow/usage.js";
import type { Call, Expression } from "@tfsim/core/syntax/ast.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import type { Flaw } from "../property.js";
import { isNullWhenLeftOut, nameOf } from "./declared-types.js";
import { namedReads } from "./named-reads.js";
import { type Outline, referenceOf } from "./outline.js";
import { isCallOf, isNullLiteral, quoted } from "./syntax.js";

/** The variable or the optional attribute that an expression reads, if that is null when it is left out. */
function nullableIn(read: Expression, outline: Outline): Usage | undefined {
  const { whole, name = "" } = namedReads(read, outline).at(-1) ?? {};
  const { isExact, forms } = whole ?? outline.traceOf(read);
  const [form, other] = forms;
  if (!isExact || !(form instanceof Usage) || other) return undefined;
  const usage = whole ? form.fields.get(name) : referenceOf(read)?.kind === "var" ? form : undefined;
  return usage && usage === outline.traceOf(read).forms[0] && isNullWhenLeftOut(usage, outline) ? usage : undefined;
}

/** A constant is most often what the provider takes null for anyway, unless it is there to be compared with. */
function isMissed(fallback: Expression, [parent]: readonly Expression[], outline: Outline): boolean {
  if (!isConstant(outline.traceOf(fallback))) return true;
  if (parent?.kind !== "binary" || isNullLiteral(fallback)) return false;
  const isSame = [parent.left, parent.right].some((side) => printExpression(side) === printExpression(fallback));
  return isSame && typeof outline.traceOf(fallback).constants[0] === "string";
}

/** As in `can(x) ? x : null`. */
const givesNullAnyway = (read: Expression, [parent]: readonly Expression[]): boolean =>
  parent?.kind === "conditional" &&
  isNullLiteral(parent.whenFalse) &&
  printExpression(parent.whenTrue) === printExpression(read);

function summaryOf(call: Call, outline: Outline): string | undefined {
  const [read, fallback] = call.name === "lookup" ? [call, call.args[2]] : call.args;
  const input = read && nullableIn(read, outline);
  if (!input) return undefined;
  if (call.name === "can") {
    // Otherwise it may be a test of the object around it.
    const isAtHand = !input.parent || input.parent.step === EACH;
    return isAtHand && !givesNullAnyway(read, outline.around(call))
      ? `${quoted(call)} is true even when ${nameOf(input)} is left out`
      : undefined;
  }
  const around = outline.around(call);
  if (!fallback || !isMissed(fallback, around, outline) || around.some((it) => isCallOf(it, "coalesce")))
    return undefined;
  return `${call.name} does not fall back to ${quoted(fallback)} when ${nameOf(input)} is left out`;
}

export function idleFallbacks(outline: Outline): Flaw[] {
  return [...outline.traces.keys()].flatMap((call) => {
    const summary = isCallOf(call, "lookup", "try", "can") && summaryOf(call, outline);
    if (!summary) return [];
    return {
      kind: "never-falls-back",
      subject: printExpression(call),
      summary,
      detail: "What is left out is null, and null can be read like any other value.",
      advice: "Test for null, or use coalesce.",
      range: call.range,
    };
  });
}
