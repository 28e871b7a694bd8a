import type { Trace } from "@tfsim/core/flow/trace.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Outline } from "./outline.js";
import { isCallOf, nameIn, textIn } from "./syntax.js";

/** An attribute that is taken by its name. */
export interface NamedRead {
  readonly whole: Trace;
  readonly name: string;
}

/** What a `lookup` or the steps of a traversal take, in order. */
export function namedReads(expression: Expression, outline: Outline): NamedRead[] {
  if (isCallOf(expression, "lookup")) {
    const [whole, key] = expression.args;
    const name = textIn(key);
    return whole && name !== undefined ? [{ whole: outline.traceOf(whole), name }] : [];
  }
  const steps = expression.kind === "traversal" || expression.kind === "access" ? expression.steps : [];
  return steps.flatMap((step) => {
    const [whole, name] = [outline.wholes.get(step), nameIn(step)];
    return whole && name !== undefined ? { whole, name } : [];
  });
}
