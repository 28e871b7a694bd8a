import { type Diagnostic, InputError } from "../diagnostics.js";
import type { Label } from "../labels.js";

/** Why a call failed. It is no `Error`, since `try` makes failure routine and capturing a stack is slow. */
export class CallError {
  constructor(
    readonly label: Label,
    /** The cause, in our words. */
    readonly detail: string,
    /** The position of the argument at fault, when it is one argument. */
    readonly argument?: number,
    /** As in `Diagnostic`. */
    readonly isLimit = false,
    /** The position of the only argument that has a say, where Terraform blames the whole call. */
    readonly cause?: number,
  ) {}
}

const KEPT_AT_EACH_END = 250;

/** A problem may quote an argument of any length. */
const abridged = (problem: string): string =>
  problem.length > 2 * KEPT_AT_EACH_END
    ? `${problem.slice(0, KEPT_AT_EACH_END)}…${problem.slice(-KEPT_AT_EACH_END)}`
    : problem;

export const callFailedOn = (position: number, problem: string): CallError =>
  new CallError("error-in-function-call", abridged(problem), undefined, false, position);

export const invalidArgument = (position: number, problem: string): CallError =>
  new CallError("invalid-function-argument", abridged(problem), position);

export const callFailed = (problem: string): CallError => new CallError("error-in-function-call", abridged(problem));

export const pastLimit = (problem: string): CallError =>
  new CallError("error-in-function-call", abridged(problem), undefined, true);

/** The first error in some text that a function parsed or evaluated, with its line. */
export const failedWith = ([first]: readonly Diagnostic[]): string => (first ? InputError.from(first).message : "");
