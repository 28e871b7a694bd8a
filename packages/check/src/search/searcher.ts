import { resolve } from "node:path";
import { explain, type UnnamedFinding } from "../findings/explain.js";
import type { Move } from "../lifecycle/move.js";
import { CoverageWatcher, type Tally } from "./coverage.js";
import { Run } from "./run.js";
import type { Setup } from "./setup.js";
import { type Counterexample, movesOf, shrink } from "./shrink.js";
import type { Trial } from "./trial.js";
import type { Corpus } from "./warm-up.js";

export interface Sighting extends Counterexample {
  readonly run: number;
  /** How many properties its last step breaks. A shrinker cannot invent the inputs that would mend the others. */
  readonly breaches: number;
}

export interface Batch extends Tally {
  /** The plainest sighting of each breach. */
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
  const kept = sightings.get(sighting.key);
  const order =
    kept && (roughness(sighting) - roughness(kept) || sighting.breaches - kept.breaches || sighting.run - kept.run);
  if (order === undefined || order < 0) sightings.set(sighting.key, sighting);
}

class SightingCollector extends CoverageWatcher {
  readonly sightings = new Map<string, Sighting>();
  run = 0;

  onTrial(trial: Trial, fromEmpty: boolean): void {
    const breaches = trial.breaches.length;
    for (const { key } of trial.breaches) {
      keepPlainest(this.sightings, { key, moves: movesOf(trial), fromEmpty, run: this.run, breaches });
    }
  }
}

/** The work of one thread. Each answer depends on its question alone, so any thread may be asked. */
export class Searcher {
  constructor(
    private readonly setup: Setup,
    private readonly corpus: Corpus,
    private readonly state: string | undefined,
  ) {}

  search(runs: readonly number[]): Batch {
    const collector = new SightingCollector();
    for (collector.run of runs) new Run(this.setup, this.corpus, collector.run, collector).play();
    const { goals, steps, events } = collector;
    return { goals, steps, events, sightings: [...collector.sightings.values()] };
  }

  explain(counterexample: Counterexample): UnnamedFinding {
    const { setup, state } = this;
    const { trial, breach } = shrink(setup, counterexample);
    return explain(breach, trial, {
      seed: setup.seed,
      state: state === undefined || counterexample.fromEmpty ? undefined : resolve(state),
      properties: setup.properties,
      foundIn: counterexample.moves,
    });
  }
}
