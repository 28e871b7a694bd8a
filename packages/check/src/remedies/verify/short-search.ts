import { blameFor } from "../../blame/blame.js";
import { excuseFor } from "../../blame/excuses.js";
import type { Inputs } from "../../inputs/data.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { movesIn, type PlayedStep } from "../../lifecycle/played-step.js";
import { Player } from "../../search/player.js";
import { Run } from "../../search/run.js";
import type { Setup } from "../../search/setup.js";
import { shrink } from "../../search/shrink.js";
import { type Sighting, Sightings } from "../../search/sightings.js";
import type { Trial } from "../../search/trial.js";
import type { Corpus } from "../../search/warm-up.js";
import type { Allowance } from "./allowance.js";
import { replayed, signatureOf } from "./replay.js";

const STEPS_OF_A_RUN = 10;
const RUNS = { fewest: 2, most: 150 };

/** Shrinks a sighting. Nothing if it would be no finding. */
function blamed(sighting: Sighting, seen: Evidence, setup: Setup, player: Player): Evidence | undefined {
  const replay = player.replayer(sighting.fromEmpty);
  if (excuseFor(seen, replay)) return undefined;
  const { trial, breach } = shrink(setup, player, sighting, Number.POSITIVE_INFINITY);
  const evidence = { breach, history: trial.history, last: trial.last as PlayedStep };
  return blameFor(evidence, replay, movesIn(trial.history).length === 1).excuse ? undefined : evidence;
}

/** Some runs on an edited module. */
export class ShortSearch {
  /** The inputs that did not apply from an empty state, whoever is to blame. */
  readonly failing: Inputs[] = [];
  readonly #sightings = new Sightings();

  constructor(
    private readonly setup: Setup,
    corpus: Corpus,
    private readonly allowance: Allowance,
  ) {
    const runs = Math.min(RUNS.most, allowance.affordable(STEPS_OF_A_RUN, RUNS.fewest));
    for (let run = 0; run < runs; run++) {
      const onTrial = (trial: Trial, fromEmpty: boolean): void => {
        this.#sightings.addAll(trial, fromEmpty, run);
        if (fromEmpty && trial.last && trial.last.ending !== "succeeded") this.failing.push(trial.last.inputs);
      };
      new Run(setup, corpus, run, { onStep: (played) => allowance.onStep(played), onTrial }).play();
    }
  }

  /** The first finding that `isOld` does not accept. */
  newFinding(isOld: (signature: string, sighting: Sighting) => boolean): Evidence | undefined {
    const player = new Player(this.setup, this.allowance);
    for (const sighting of this.#sightings.candidates().flat()) {
      const seen = replayed(player, sighting).evidence.find(({ breach }) => breach.key === sighting.key);
      const found = seen && !isOld(signatureOf(seen.breach), sighting) && blamed(sighting, seen, this.setup, player);
      // The mended bug may stop the old module before this one shows, until the lifecycle is shrunk.
      if (found && !isOld(signatureOf(found.breach), { ...sighting, moves: movesIn(found.history) })) return found;
    }
    return undefined;
  }
}
