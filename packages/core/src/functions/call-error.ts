import { type Diagnostic, InputError } from "../diagnostics.js";

/** Why a call failed. It is no `Error`, since `try` makes failure routine and capturing a stack is slow. */
export class CallError {
  constructor(
    /** Terraform's own short label. */
    readonly summary: string,
    /** The cause, in our words. */
    readonly detail: string,
    /** The position of the argument at fault, when it is one argument. */
    readonly argument?: number,
  ) {}
}

export const invalidArgument = (position: number, problem: string): CallError =>
  new CallError("Invalid function argument", problem, position);

export const callFailed = (problem: string): CallError => new CallError("Error in function call", problem);

/** The first error in some text that a function parsed or evaluated, with its line. */
export const failedWith = ([first]: readonly Diagnostic[]): string => (first ? InputError.from(first).message : "");
