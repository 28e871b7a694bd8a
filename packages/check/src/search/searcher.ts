import { resolve } from "node:path";
import { blameFor } from "../blame/blame.js";
import { type Excuse, excuseFor } from "../blame/excuses.js";
import { failsOnWrittenText } from "../blame/invented-text.js";
import { explain, type UnnamedFinding } from "../findings/explain.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { movesIn, type PlayedStep } from "../lifecycle/played-step.js";
import { CoverageWatcher, type Tally } from "./coverage.js";
import { type Deadline, type Deadlines, inTime, stopIfPassed } from "./deadline.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import type { Setup } from "./setup.js";
import { type Counterexample, type Reproduced, reproduced, shrink } from "./shrink.js";
import { type Sighting, Sightings } from "./sightings.js";
import type { Trial } from "./trial.js";
import type { Corpus } from "./warm-up.js";

export interface Batch extends Tally {
  readonly sightings: readonly Sighting[];
  /** Those that were played to their end. */
  readonly runs: number;
}

class SightingCollector extends CoverageWatcher {
  readonly sightings = new Sightings();
  run = 0;

  constructor(private readonly deadline: Deadline) {
    super();
  }

  onTrial(trial: Trial, fromEmpty: boolean): void {
    this.sightings.addAll(trial, fromEmpty, this.run);
    stopIfPassed(this.deadline);
  }
}

/** The work of one thread. Each answer depends on its question alone, so any thread may be asked. */
export class Searcher {
  constructor(
    private readonly setup: Setup,
    private readonly state: string | undefined,
  ) {}

  search(corpus: Corpus, numbers: readonly number[], deadline: Deadline): Batch {
    const collector = new SightingCollector(deadline);
    let runs = 0;
    inTime(() => {
      for (collector.run of numbers) {
        new Run(this.setup, corpus, collector.run, collector).play();
        runs++;
      }
    });
    const { goals, steps, events } = collector;
    return { goals, steps, events, runs, sightings: collector.sightings.candidates().flat() };
  }

  /** Shrinks a sighting and decides whose fault it is. Nothing if the time runs out first. */
  judge(counterexample: Counterexample, deadlines: Deadlines): UnnamedFinding | Excuse | undefined {
    return inTime(() => this.#judge(counterexample, deadlines));
  }

  #judge(counterexample: Counterexample, deadlines: Deadlines): UnnamedFinding | Excuse {
    const { setup, state } = this;
    stopIfPassed(deadlines.blame);
    const player = new Player(setup, { onStep: () => stopIfPassed(deadlines.blame) });
    const { fromEmpty } = counterexample;
    const replay = player.replayer(fromEmpty);
    const evidenceOf = ({ trial: { history, last }, breach }: Reproduced): Evidence => ({
      breach,
      history,
      last: last as PlayedStep,
    });
    // A run supplies outside objects for more inputs than it comes to use, and a breach may need one of those.
    const first = reproduced(player, counterexample);
    const excuse = first ? excuseFor(evidenceOf(first), replay) : "invented-answer";
    if (excuse) return excuse;
    // To simplify a written value is to put an invented one in its place, whose failure may be excused.
    const isWritten = (it: Reproduced): boolean => failsOnWrittenText(evidenceOf(it));
    let shrunk = shrink(setup, player, counterexample, deadlines.runs);
    if (first && isWritten(first) && !isWritten(shrunk) && excuseFor(evidenceOf(shrunk), replay) === "invented-text")
      shrunk = shrink(setup, player, counterexample, deadlines.runs, isWritten);
    const { history, breaches } = shrunk.trial;
    const startsFromState = state !== undefined && !fromEmpty;
    const isFirstPlan =
      !startsFromState && movesIn(history).length === 1 && history.every(({ ending }) => ending !== "disturbed");
    const blame = blameFor(evidenceOf(shrunk), replay, isFirstPlan);
    return (
      blame.excuse ??
      explain(
        shrunk.breach,
        { history, breaches, blame, isFirstPlan },
        {
          seed: setup.seed,
          state: startsFromState ? resolve(state) : undefined,
          properties: setup.properties,
          foundIn: counterexample.moves,
        },
      )
    );
  }
}
