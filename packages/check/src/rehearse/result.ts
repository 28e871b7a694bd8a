import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { ReplaceReason } from "@tfsim/events/events.js";
import type { StepResult } from "@tfsim/events/step-results.js";
import type { ConfigurationRemark } from "@tfsim/sim/engine/remark.js";
import type { Ignore } from "../accept/settle.js";
import type { Finding, FindingScenario } from "../findings/finding.js";

/** Why an instance is replaced. */
export interface Replacement {
  readonly address: string;
  readonly reason: ReplaceReason;
  /** The paths whose change forces it, such as `disk[0].size`. */
  readonly attributes: readonly string[];
  /** The changed instances that it follows from, the nearest first. Empty where its own settings were edited. */
  readonly chain: readonly string[];
}

export interface MovedBlock {
  readonly from: string;
  readonly to: string;
}

export interface CrashPoints {
  readonly tried: number;
  /** Those from which applying again does not converge, or going back meets what it does not meet after a whole apply. */
  readonly stuck: number;
  /** Those that leave an object untracked. What it takes to import that makes none of them stuck. */
  readonly untracked: number;
  /** How many there are. Present only when that is too many, so that `tried` is a sample. */
  readonly sampledFrom?: number;
}

export interface Rollback {
  /** The old version applies, and deletes no data that was there before the change. */
  readonly ok: boolean;
  readonly changes: StepResult["changes"];
  /** Where it is not `ok`: the blocks with which the old version would keep what it deletes and makes again. */
  readonly moved: readonly MovedBlock[];
}

/** What an earlier apply that failed has left in the state. */
export interface Leftovers {
  readonly tainted: readonly string[];
  readonly deposed: readonly string[];
  /** Instances that the configuration asks for, and that the state lacks. */
  readonly missing: readonly string[];
  /** The names of outputs that still tell of an object that is gone, deposed or tainted. */
  readonly staleOutputs: readonly string[];
}

/** What one change does. Only the scenarios hold sensitive values. */
export interface Rehearsal {
  /** Whether it applies in every order that was tried. */
  readonly applies: boolean;
  /** Its plan. Empty if planning fails. */
  readonly changes: StepResult["changes"];
  readonly replacements: readonly Replacement[];
  /** Errors first, then warnings, then notes, and the gravest property first among each. */
  readonly findings: readonly Finding[];
  /** With these, no instance that they name is deleted. */
  readonly moved: readonly MovedBlock[];
  /** None is tried for a change that fails by itself. */
  readonly crashPoints: CrashPoints;
  /** Present when the old version is known. It starts from where the change ends, be that a failure. */
  readonly rollback?: Rollback;
  /** Present when the starting state shows that an apply has failed. */
  readonly leftovers?: Leftovers;
  /** The guesses about providers that the plan rests on. */
  readonly assumes: readonly string[];
  /** What was taken for granted in order to run the module. Present when there is anything. */
  readonly remarks?: readonly ConfigurationRemark[];
  /** The change, and its revert if the old version is known. */
  readonly scenario: FindingScenario;
  /** @internal The `# tfsim:ignore` comments that accept a finding, or that cannot. */
  readonly ignores?: readonly Ignore[];
  /** @internal The properties whose severity is `off`. */
  readonly switchedOff?: readonly string[];
  /** @internal `moved` as Terraform, in which no address is concealed. */
  readonly movedBlocks: readonly string[];
  /** @internal What is amiss in the inputs that were given. */
  readonly warnings: readonly Diagnostic[];
}
