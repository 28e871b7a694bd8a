// Operations that the provider keeps open while the others of an apply go on. No time is simulated, so one that waits
// outlasts everything that does not wait for it.
import { Refusal } from "@tfsim/providers/provider.js";
import type { StepRun } from "../step-run.js";
import type { Progress } from "./tasks.js";

export function andThen(progress: Progress, next: (ok: boolean) => boolean): Progress {
  return typeof progress === "boolean" ? next(progress) : (isLast) => andThen(progress(isLast), next);
}

/** Asks the cloud until it gives an answer that the provider takes. `ask` must change nothing. */
export function awaited<T>(
  run: StepRun,
  ask: () => T | Refusal,
  finish: (answer: T | Refusal) => boolean,
  isLate?: (answer: T) => boolean | undefined,
): Progress {
  const attempt = (isLast: boolean, hasYielded = false): Progress => {
    const answer = ask();
    if (!(answer instanceof Refusal)) {
      return !isLast && !hasYielded && isLate?.(answer) ? (last) => attempt(last, true) : finish(answer);
    }
    if (answer.waits?.briefly) run.briefWaits.set(answer, () => !(ask() instanceof Refusal));
    else if (answer.waits && !isLast) return (last) => attempt(last, hasYielded);
    return finish(answer);
  };
  return attempt(false);
}

/** A brief wait is taken to run out. Once all else is done, this tells those that a longer one would have got past. */
export function markCloseCalls({ failures, briefWaits }: StepRun): void {
  failures.forEach((failure, at) => {
    if (failure.refusal && briefWaits.get(failure.refusal)?.()) failures[at] = { ...failure, isCloseCall: true };
  });
}
