import { resolve } from "node:path";
import { explain, type UnnamedFinding } from "../findings/explain.js";
import type { Move } from "../lifecycle/move.js";
import type { Subject } from "../lifecycle/subject.js";
import type { Trial } from "../lifecycle/trial.js";
import { CoverageWatcher, type Tally } from "./coverage.js";
import { Run } from "./run.js";
import { type Counterexample, movesOf, shrink } from "./shrink.js";
import type { Corpus } from "./warm-up.js";

export interface Sighting extends Counterexample {
  readonly run: number;
  /** How many properties its last step breaks. A shrinker cannot invent the inputs that would mend the others. */
  readonly violations: number;
}

export interface Batch extends Tally {
  /** The plainest sighting of each cause. */
  readonly sightings: readonly Sighting[];
}

/** A shrinker can drop a fault, but cannot turn it into a change of inputs, so it is given the plainest start. */
function roughness({ moves }: Sighting): number {
  const isRough = ({ step }: Move): boolean =>
    step.do === "drift" || [step.faults, step.interruptAfter, step.replace, step.target].some(Boolean);
  return moves.length + moves.filter(isRough).length * 2;
}

/** Whatever the order that sightings arrive in, the same one is kept. */
export function keepPlainest(sightings: Map<string, Sighting>, sighting: Sighting): void {
  const kept = sightings.get(sighting.cause);
  const order =
    kept && (roughness(sighting) - roughness(kept) || sighting.violations - kept.violations || sighting.run - kept.run);
  if (order === undefined || order < 0) sightings.set(sighting.cause, sighting);
}

class Lookout extends CoverageWatcher {
  readonly sightings = new Map<string, Sighting>();
  run = 0;

  onTrial(trial: Trial, fromEmpty: boolean): void {
    const violations = trial.violations.length;
    for (const { cause } of trial.violations) {
      keepPlainest(this.sightings, { cause, moves: movesOf(trial), fromEmpty, run: this.run, violations });
    }
  }
}

/** The work of one thread. Each answer depends on its question alone, so any thread may be asked. */
export class Explorer {
  constructor(
    private readonly subject: Subject,
    private readonly corpus: Corpus,
    private readonly state: string | undefined,
  ) {}

  search(runs: readonly number[]): Batch {
    const lookout = new Lookout();
    for (lookout.run of runs) new Run(this.subject, this.corpus, lookout.run, lookout).play();
    const { goals, steps, events } = lookout;
    return { goals, steps, events, sightings: [...lookout.sightings.values()] };
  }

  explain(counterexample: Counterexample): UnnamedFinding {
    return explain(shrink(this.subject, counterexample), counterexample, this.state && resolve(this.state));
  }
}
