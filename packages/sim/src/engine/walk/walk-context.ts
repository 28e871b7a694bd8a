import type { StateIndex } from "../state-index.js";
import type { StepRun } from "../step-run.js";

export type WalkMode =
  | "normal"
  /** The normal plan that precedes a destroy, in which failed conditions only warn. */
  | "before-destroy"
  /** Resources are what the state holds, and unknown when it holds nothing. */
  | "destroy"
  /** Under `separateRefresh`: resources are what the state holds, plus stand-ins for what it lacks. */
  | "separate-refresh";

/** What the scopes of a walk know of it. */
export interface WalkContext {
  readonly run: StepRun;
  readonly mode: WalkMode;
  readonly index: StateIndex;
  /** Under `destroyEvaluatesOutputs`: an attribute of a resource that the state lacks is an error. */
  readonly strict: boolean;
}
