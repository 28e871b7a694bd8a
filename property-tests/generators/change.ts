import fc from "fast-check";
import { lifecycles } from "./lifecycle.js";
import { changesObjects } from "./oracles.js";

/** An apply that changes something, and the steps before it, which may have left tainted, deposed and drifted objects. */
export function changeOf(player, seed) {
  for (const lifecycle of fc.sample(lifecycles, { seed, numRuns: 20, unbiased: true })) {
    const { played } = player.play(lifecycle);
    const at = played.findIndex(({ stage }) => stage === "update");
    const change = played[at];
    if (change.outcome.plan && changesObjects(change.outcome))
      return { lifecycle, change, before: played.slice(0, at).filter(({ step }) => step.do !== "plan") };
  }
  throw new Error(`seed ${seed} draws no change`);
}
