import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Host } from "@tfsim/core/eval/scope.js";
import type { Expression, Step, Traversal } from "@tfsim/core/syntax/ast.js";
import type { Formula } from "../logic/formula.js";
import type { Symbolic } from "./symbolic.js";

/** Something that evaluating an expression may come to, with the condition under which it does. */
export type Occurrence = { readonly when: Formula; readonly range: SourceRange } & (
  | { readonly kind: "branch"; readonly taken: boolean }
  | {
      readonly kind: "failure";
      /** The condition for failing once it is reached. */
      readonly cause: Formula;
      /** The read of an attribute or an element that fails. */
      readonly reference?: Expression | undefined;
    }
);

/** Reads the expressions of one module instance, with some symbols in reach. */
export interface Reader {
  readonly host: Host;
  valueOf(expression: Expression): Symbolic;
  occurrencesIn(expression: Expression): readonly Occurrence[];
  /** What a traversal starts from, and the steps that are left. */
  resolve(traversal: Traversal): readonly [Symbolic, readonly Step[]];
  with(symbols: Readonly<Record<string, Symbolic>>): Reader;
}
