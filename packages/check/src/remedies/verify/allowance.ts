import type { Flow } from "@tfsim/core/flow/flow.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { type Deadline, OutOfTime, stopIfPassed } from "../../search/deadline.js";
import { expressionsIn, workOf } from "../../search/effort.js";
import type { Watcher } from "../../search/trial.js";

/** How hard to try. Work is counted from events and expressions, and is roughly in milliseconds. */
export interface Diligence {
  readonly work: number;
  /** How many edits one remedy may be made of. */
  readonly edits: number;
  /** The work that the runs of the short search, and the comparison of inputs that worked, are each sized to. */
  readonly workOfProof: number;
  /** The inputs of every example, test and tfvars file are compared, whatever that takes. */
  readonly comparesAllWritten: boolean;
}

/** For all the findings of a check together. */
export const IN_PASSING: Diligence = { work: 700, edits: 3, workOfProof: 60, comparesAllWritten: false };
/** For each finding. */
export const TO_FIX: Diligence = { work: 30_000, edits: 5, workOfProof: 300, comparesAllWritten: true };

const LOAD_PER_EXPRESSION = 0.024;

/** Ends a search for remedies once it has done its share of work, at the same point on every machine. */
export class Allowance implements Watcher {
  readonly #flow: Flow;
  #left: number;

  constructor(
    readonly diligence: Diligence,
    { flow }: ModuleVersion,
    private readonly deadline: Deadline,
  ) {
    this.#flow = flow;
    this.#left = diligence.work;
  }

  /** How many pieces of a proof to play, of about this many steps each. */
  affordable(steps: number, fewest: number): number {
    const workOfStep = 0.2 + workOf(this.#flow, { steps: 1, events: 0 });
    return Math.max(fewest, Math.floor(this.diligence.workOfProof / (steps * workOfStep)));
  }

  onStep({ outcome }: PlayedStep): void {
    this.#spend(workOf(this.#flow, { steps: 1, events: outcome.events.length }));
  }

  onLoad(): void {
    this.#spend(1 + LOAD_PER_EXPRESSION * expressionsIn(this.#flow));
  }

  #spend(work: number): void {
    this.#left -= work;
    if (this.#left < 0) throw new OutOfTime();
    stopIfPassed(this.deadline);
  }
}
