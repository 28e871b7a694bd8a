import { type Failure, isDeclining } from "@tfsim/sim/engine/outcome.js";
import type { Inputs } from "../inputs/data.js";
import { type Breach, keyOfFailure } from "../lifecycle/breach.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { failedFunctionOf } from "../lifecycle/failed-call.js";
import type { Lifecycle } from "../lifecycle/move.js";
import { movesIn, type PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/** Plays a lifecycle, and gives its last step and what that breaks, or nothing if it did not get that far. */
export type Replayer = (
  moves: Lifecycle,
) => { readonly last: PlayedStep | undefined; readonly breaches: readonly Breach[] } | undefined;

export type InputEdit = (inputs: Inputs) => Inputs;

/**
 * What became of a failure. `masked`: it no longer shows, but something else fails, perhaps before it.
 * `declined`: the module turns the edited inputs away.
 */
export type Observation = { readonly remains: Failure } | "gone" | "masked" | "declined";

/** A lifecycle whose last step fails, to be played again with other inputs. */
export class Experiment {
  readonly failure: Failure;
  readonly version: ModuleVersion;
  readonly inputs: Inputs;
  readonly moves: Lifecycle;

  constructor(
    readonly evidence: Evidence,
    readonly replay: Replayer,
  ) {
    this.failure = evidence.breach.failure as Failure;
    this.version = evidence.last.version;
    this.inputs = evidence.last.inputs;
    this.moves = movesIn(evidence.history);
  }

  /** The variables that the caller has set otherwise than the search began. */
  get changed(): string[] {
    return this.version.changedIn(this.inputs);
  }

  get failedFunction(): string | undefined {
    return failedFunctionOf(this.failure.diagnostic, this.version.flow);
  }

  /** The edit is made in every move that sets inputs. */
  after(edit: InputEdit): Observation {
    const { last } =
      this.replay(this.moves.map((move) => (move.inputs ? { ...move, inputs: edit(move.inputs) } : move))) ?? {};
    if (!last) return "masked";
    const { failures } = last.outcome;
    const remains = failures.find((failure) => keyOfFailure(failure) === this.evidence.breach.key);
    if (remains) return { remains };
    if (failures.some(isDeclining)) return "declined";
    const before = this.evidence.last.outcome.failures.map(keyOfFailure);
    return failures.every((failure) => before.includes(keyOfFailure(failure))) ? "gone" : "masked";
  }
}
