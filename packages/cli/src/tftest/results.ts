import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { RunBlock } from "./test-file.js";

/** From best to worst. A run that fails lets the next ones go on; one with an error does not. */
const STATUSES = ["pending", "skip", "pass", "fail", "error"] as const;

export type Status = (typeof STATUSES)[number];

export function worstOf(statuses: readonly Status[]): Status {
  return STATUSES.findLast((status) => statuses.includes(status)) ?? "pending";
}

export interface Remark extends Diagnostic {
  readonly severity: "error" | "warning";
}

export const asError = (diagnostic: Diagnostic): Remark => ({ ...diagnostic, severity: "error" });
export const asWarning = (diagnostic: Diagnostic): Remark => ({ ...diagnostic, severity: "warning" });
export const isError = ({ severity }: Remark): boolean => severity === "error";

export interface RunVerdict {
  readonly status: Status;
  readonly remarks: readonly Remark[];
}

export interface RunResult extends RunVerdict {
  readonly run: RunBlock;
  /** Its plan or its apply, if it got that far. */
  readonly outcome?: Outcome;
}

/** The destroy of one state. */
export interface Teardown {
  /** The last run that applied to it. */
  readonly run: RunBlock;
  readonly remarks: readonly Remark[];
  /** The addresses of what could not be destroyed. */
  readonly left: readonly string[];
}

export interface FileResult extends RunVerdict {
  readonly path: string;
  /** In the order written. */
  readonly runs: readonly RunResult[];
  readonly teardowns: readonly Teardown[];
  /** The providers that no mock stood in for. */
  readonly simulated: readonly string[];
  /** The providers of the types whose schema was inferred. */
  readonly inferred: readonly string[];
  /** What a report of this file must not show. */
  readonly secrets: Secrets;
}

export interface Summary {
  readonly status: Status;
  readonly passed: number;
  readonly failed: number;
  readonly errored: number;
  readonly skipped: number;
}

export function summaryOf(files: readonly FileResult[]): Summary {
  const runs = files.flatMap((file) => file.runs);
  const count = (wanted: Status): number => runs.filter(({ status }) => status === wanted).length;
  return {
    status: worstOf(["pass", ...files.map(({ status }) => status)]),
    passed: count("pass"),
    failed: count("fail"),
    errored: count("error"),
    skipped: count("skip"),
  };
}
