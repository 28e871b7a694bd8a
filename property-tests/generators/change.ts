import fc from "fast-check";
import { lifecycles } from "./lifecycle.js";
import { changesObjects } from "./oracles.js";

const MOST_DRAWS = 200;

/** Applies that change something, each with the steps before it, which may leave tainted, deposed and drifted objects. */
export function* changesFrom(player, seed) {
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const [lifecycle] = fc.sample(lifecycles, { seed: seed * MOST_DRAWS + draw, numRuns: 1, unbiased: true });
    const { played } = player.play(lifecycle);
    const at = played.findIndex(({ stage }) => stage === "update");
    const change = played[at];
    if (change.outcome.plan && changesObjects(change.outcome))
      yield { lifecycle, change, before: played.slice(0, at).filter(({ step }) => step.do !== "plan") };
  }
}
