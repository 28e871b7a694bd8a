import { type Culprit, type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import { mark } from "../../values/marks.js";
import { type Marks, UNKNOWN, type Unknown, type Value } from "../../values/value.js";
import type { Scope } from "../scope.js";

/** A compiled expression. It reports an error by adding to the frame, and goes on with an unknown value. */
export type Run = (frame: Frame) => Value;

/** The state of one evaluation. */
export class Frame {
  /** Above zero while a part is evaluated only for its type, as a branch not taken is. */
  speculating = 0;
  /** The ways that conditionals went, when the host is searching. */
  branches: [SourceRange, boolean][] | undefined;
  /** A part gave an earlier result, so `branches` may lack some. */
  hasSkipped = false;

  constructor(
    readonly scope: Scope | undefined,
    /** The values of references and of loop symbols. */
    readonly slots: Value[],
    readonly errors: Diagnostic[],
  ) {}

  took(conditional: SourceRange, taken: boolean): void {
    const host = this.speculating === 0 ? this.scope?.host : undefined;
    host?.onBranch?.(conditional, taken);
    if (!host?.isSearching || this.branches?.some(([range, way]) => range === conditional && way === taken)) return;
    this.branches ??= [];
    this.branches.push([conditional, taken]);
  }

  fail(label: Label, detail: string, range: SourceRange, culprits?: readonly Culprit[], isLimit = false): Unknown {
    const diagnostic = diagnose(label, detail, range, culprits);
    this.errors.push(isLimit ? { ...diagnostic, isLimit } : diagnostic);
    return UNKNOWN;
  }

  /** What the host has in the place of an expression that failed. Other hosts may not, so the result is not kept. */
  guess(failed: SourceRange, given: readonly Value[]): Value | undefined {
    const value = this.scope?.host.guess?.(failed, given);
    this.hasSkipped ||= value !== undefined;
    return value;
  }

  /** An error whose cause is the value at its own range. */
  reject(label: Label, detail: string, range: SourceRange, value: Value): Unknown {
    return this.fail(label, detail, range, [{ range, value }]);
  }

  /** Forgets the errors after the first `count`, and says whether there were any. */
  discardFrom(count: number): boolean {
    const { errors } = this;
    const failed = errors.length > count;
    while (errors.length > count) errors.pop();
    return failed;
  }

  /** Puts the errors since `count` in the order of the arguments that they lie in, as Terraform meets them. */
  orderByArgument(count: number, args: readonly { readonly range: SourceRange }[]): void {
    if (this.errors.length < count + 2) return;
    const positionOf = ({ range }: Diagnostic): number =>
      args.findLastIndex((argument) => argument.range.start <= (range?.start ?? 0));
    for (const error of this.errors.splice(count).sort((a, b) => positionOf(a) - positionOf(b)))
      this.errors.push(error);
  }

  /** Evaluates for the type and the marks alone: errors do not count. */
  speculate(run: Run): Value {
    const before = this.errors.length;
    this.speculating++;
    const value = run(this);
    this.speculating--;
    this.discardFrom(before);
    return value;
  }

  /** The elements of a marked collection carry no marks themselves, so errors about them could give them away. */
  concealFrom(count: number, marks: Marks): void {
    if (marks === 0) return;
    for (const error of this.errors.splice(count)) {
      const culprits = error.culprits?.map(({ range, value }) => ({ range, value: mark(value, marks) }));
      this.errors.push({ ...error, detail: "The cause is in a sensitive or ephemeral collection.", culprits });
    }
  }
}
