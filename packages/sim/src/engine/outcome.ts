import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { Reference, Scope } from "@tfsim/core/eval/scope.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { Recorded } from "@tfsim/events/events.js";
import type { Plan } from "@tfsim/events/plan.js";
import type { StepError, World } from "@tfsim/events/world.js";
import type { Refusal } from "@tfsim/providers/provider.js";

export type FailureCause =
  /** A fault of the step. */
  | "injected"
  /** A provider or the cloud said no: see `Failure.refusal`. */
  | "refused"
  /** A variable's value is missing, or does not fit its type. */
  | "input"
  | "validation"
  | "precondition"
  | "postcondition"
  /** Only ever a warning. */
  | "check"
  | "prevent-destroy"
  /** The configuration does not load, whatever the inputs and the state. */
  | "configuration"
  | "evaluation";

/** An error of a step, with more than the log keeps of it. */
export interface Failure {
  readonly cause: FailureCause;
  readonly origin: StepError["origin"];
  readonly diagnostic: Diagnostic;
  /** The instance that failed: a resource, or `var.NAME`, `local.NAME`, `output.NAME` or `check.NAME` in its module. */
  readonly address?: string | undefined;
  readonly refusal?: Refusal;
  /** The provider waits briefly, and an operation beside it did lift the refusal. So it is a matter of time. */
  readonly isCloseCall?: boolean;
  /** Where an error was found that is only known from the state, and so has no range. */
  readonly recordedAt?: Pick<StepError, "file" | "line">;
}

const DECLINING: ReadonlySet<FailureCause> = new Set(["input", "validation", "precondition", "prevent-destroy"]);

/** Whether the module turned its caller away on purpose. */
export const isDeclining = ({ cause }: Failure): boolean => DECLINING.has(cause);

/** The root module as far as a step evaluated it: planned values after a plan. `output.NAME` resolves in it too. */
export interface RootScope extends Scope {
  /** Whether an error or a target kept the step from evaluating this resource, local or variable. */
  skipped(reference: Reference): boolean;
  /** The variables and resources that it did evaluate and that hold a mark, in every module. */
  markedValues(): Value[];
}

export interface Outcome {
  readonly ok: boolean;
  readonly interrupted: boolean;
  readonly failures: readonly Failure[];
  /** What `check` blocks reported. */
  readonly warnings: readonly Failure[];
  /** The assertions of `check` blocks that the plan could not decide. */
  readonly undecided: readonly Failure[];
  /** Nothing if planning failed, and for a drift. That of a refresh has only outputs. */
  readonly plan: Plan | undefined;
  readonly events: readonly Recorded[];
  readonly before: World;
  readonly world: World;
  /** What the events lack when a plan is dropped. It is empty after a step that succeeds, unless `keepsScope`. */
  readonly markedValues: readonly Value[];
  /** Only under `keepsScope`. It is there even if planning failed, unless that was before anything was evaluated. */
  readonly scope: RootScope | undefined;
}
