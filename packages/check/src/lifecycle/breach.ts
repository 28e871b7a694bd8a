import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { stateOf } from "../inputs/value-state.js";

export type Severity = "error" | "warning" | "note";

/** The lower, the graver. */
export const gravityOf = ({ severity }: { readonly severity: Severity }): number =>
  ["error", "warning", "note"].indexOf(severity);

/** One way in which the last step of a lifecycle broke a property. */
export interface Breach {
  readonly property: string;
  readonly severity: Severity;
  /** Tells it again in another lifecycle of the same module: what went wrong, and where. */
  readonly key: string;
  readonly summary: string;
  readonly detail?: string;
  readonly range?: SourceRange | undefined;
  /** The instance or output that it is about. */
  readonly address?: string | undefined;
  readonly failure?: Failure;
  /** The guesses that its property knows it to rest on. */
  readonly assumes?: readonly string[];
}

/** Which command met the failure is no part of its key. A null and a malformed value at one place are two breaches. */
export function keyOfFailure({ diagnostic, refusal }: Failure): string {
  const { code, range, culprits } = diagnostic;
  const [first] = culprits ?? [];
  return [code, range?.file.name, range?.start, first && stateOf(first.value), refusal?.paths].join(" ");
}
